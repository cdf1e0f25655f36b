"""Readers for fifth-edition character sheets."""

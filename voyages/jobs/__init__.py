"""Forecasts and PDFs, made away from the web server. Callers need only `services`."""

"""Makes every form safe to send twice. docs/architecture.md says how."""

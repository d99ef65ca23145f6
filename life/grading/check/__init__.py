"""Checking files: `files` finds and pairs them, and `checker` gives each its outcome."""

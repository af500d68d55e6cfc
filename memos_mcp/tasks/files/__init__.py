"""Attachments, local files and the export."""

"""What any program needs: text for messages, safe files, and threads."""

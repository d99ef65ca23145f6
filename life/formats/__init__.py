"""Text and pictures, in and out, as plain records. Each format is imported when it is used."""

"""What a pattern becomes."""

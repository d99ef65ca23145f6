"""Grading a class: `classroom` judges every submission, and `gradebook` lays out the results."""

"""The main job: `reading` makes cases of the input, and `runner` makes the transcript of them."""

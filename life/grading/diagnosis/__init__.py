"""What is wrong with an output, and why. Begin with `diagnose`.

- What: `printout` reads it, `matching` and `dating` tell which case and generation each frame is,
  and `layout` and `comparing` find the faults.
- Why: `causes` tries the known `mistakes`, and then turns to `inference`.
- The results are `findings`, which `report` words.
"""

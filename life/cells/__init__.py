"""The rules. No other part of the package states one. Begin with `abstract`, then `conway`."""

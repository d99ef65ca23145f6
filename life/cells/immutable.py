"""What makes a cell a value. No rule needs to know how it works."""

from functools import cached_property, lru_cache
from types import MemberDescriptorType
from typing import Any, ClassVar, Self


class Immutable:
    """Sets each attribute once, and equals any object of the same class with the same ones."""

    def __new__(cls, *_arguments: object, **_keywords: object) -> Self:
        _refuse_hidden_attributes(cls)  # type: ignore[arg-type]  # a class is hashable
        # A dataclass brings its own equality, which leaves out the attributes it inherits.
        for name, method in cls._equality.items():
            if getattr(cls, name) is not method:
                setattr(cls, name, method)
        return super().__new__(cls)

    def _with(self, **changes: object) -> Self:
        """A copy with some attributes changed: `alive=True` sets `_alive`."""
        fields = dict(vars(self))
        for name, value in changes.items():
            field = name if name in fields else f"_{name}"
            if field not in fields:
                raise TypeError(f"{type(self).__name__} has no attribute {field}")
            fields[field] = bool(value) if field == "_alive" else value
        copy = object.__new__(type(self))
        vars(copy).update(fields)
        return copy

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _key(self) == _key(other)

    def __hash__(self) -> int:
        return hash(_key(self))

    _equality: ClassVar[dict[str, Any]] = {"__eq__": __eq__, "__hash__": __hash__}

    def __setattr__(self, name: str, value: object) -> None:
        for field in vars(self):
            if field == name:
                raise AttributeError(f"cells are immutable: use self._with(...) to change {name}")
            if field.lstrip("_") == name.lstrip("_"):
                raise AttributeError(
                    f"{type(self).__name__} sets both {field} and {name}, but only one of them "
                    f"would count: pass values to super().__init__, and change them with _with"
                )
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"cells are immutable: {name} cannot be deleted")

    def __repr__(self) -> str:
        fields = (f"{name.lstrip('_')}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({', '.join(fields)})"


@lru_cache(maxsize=256)
def _refuse_hidden_attributes(cls: type) -> None:
    """Equality goes by `vars`, which would miss a slot, and would change with a cached value."""
    for name in dir(cls):
        if isinstance(getattr(cls, name, None), MemberDescriptorType | cached_property):
            raise TypeError(
                f"{cls.__name__}.{name} is a slot or a cached_property, which a cell cannot "
                f"have: use a plain attribute or a property"
            )


def _key(instance: object) -> frozenset[object]:
    # 1 == True, yet they print differently, so a value's type counts too.
    return frozenset([(name, type(value), value) for name, value in vars(instance).items()])

"""Families of models that a scene chooses by `kind`: the shipped ones, and those of plugins.

A kind's module is imported when a scene first uses it, so a small scene starts quickly.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from pydantic import GetCoreSchemaHandler
from pydantic_core import PydanticCustomError, core_schema

from generator.base.errors import suggest
from generator.base.fields import Model

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

M = TypeVar("M", bound=Model)
_GROUP_PREFIX = "generator."


class Kinded(Model):
    """A model that a scene chooses by `kind`."""

    kind: str = ""
    """The name that it was chosen by. It is empty for an instance that a program made."""


@dataclass(frozen=True, eq=False)
class Kinds(Generic[M]):
    """A field of type `Annotated[Base, Kinds(...)]` takes an instance, or keys with a `kind`."""

    base: type[Any]
    package: str
    shipped: Mapping[str, str]
    """For each kind, its class within `package`, as "module.Class"."""
    group: str | None = None
    """Plugins add kinds under the entry point group "generator.GROUP"."""

    def names(self) -> list[str]:
        return [*self.shipped, *(point.name for point in self._entry_points())]

    def model(self, kind: str) -> type[M] | None:
        """The class of a kind, or None. A shipped one wins, so no plugin changes a stored scene."""
        if kind in self.shipped:
            module, _, name = self.shipped[kind].rpartition(".")
            return cast(type[M], getattr(import_module(f"{self.package}.{module}"), name))
        points = [point for point in self._entry_points() if point.name == kind]
        if not points:
            return None
        packages = " and ".join(sorted(map(_package, points)))
        if len({point.value for point in points}) > 1:
            raise ValueError(f"{packages} both register '{kind}'; uninstall one of them")
        try:
            model = points[0].load()
        except Exception as error:
            raise ValueError(f"'{kind}' cannot be loaded from {packages}: {error!r}") from None
        if not (isinstance(model, type) and issubclass(model, self.base)):
            raise ValueError(f"'{kind}' from {packages} is no subclass of {self.base.__name__}")
        return cast(type[M], model)

    def kind_of(self, model: type[M]) -> str | None:
        """The name under which a plugin registers this class."""
        points = self._entry_points()
        return next(
            (p.name for p in points if p.attr == model.__name__ and p.load() is model), None
        )

    def _entry_points(self) -> list["EntryPoint"]:
        return [point for point in _registered() if point.group == f"{_GROUP_PREFIX}{self.group}"]

    def _validate(self, value: object, info: core_schema.ValidationInfo) -> M:
        if isinstance(value, self.base):
            return cast(M, value)
        if isinstance(value, type) and issubclass(value, self.base):
            raise ValueError(f"give an instance, as in {value.__name__}(), and not the class")
        if not isinstance(value, Mapping):
            raise PydanticCustomError("dict_type", "must be keys and values")
        if (kind := value.get("kind")) is None:
            raise ValueError("`kind` is missing")
        if not isinstance(kind, str) or (model := self.model(kind)) is None:
            raise ValueError(f"unknown kind '{kind}'; {suggest(kind, self.names())}")
        return model.model_validate(dict(value), context=info.context)

    def _serialize(self, value: M, info: core_schema.SerializationInfo) -> dict[str, Any]:
        kind = getattr(value, "kind", "") or self.kind_of(type(value)) or type(value).__name__
        return dumped(value, info) | {"kind": kind}

    def __get_pydantic_core_schema__(
        self, source: object, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        writer = core_schema.plain_serializer_function_ser_schema(self._serialize, info_arg=True)
        return core_schema.with_info_plain_validator_function(self._validate, serialization=writer)


@dataclass(frozen=True, eq=False)
class Deferred:
    """A field of type `Annotated[Any, Deferred(...)]` imports its model when it is first set."""

    module: str
    name: str

    def model(self) -> type[Model]:
        model: type[Model] = getattr(import_module(self.module), self.name)
        return model

    def __get_pydantic_core_schema__(
        self, source: object, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(
            lambda value, info: self.model().model_validate(value, context=info.context),
            serialization=core_schema.plain_serializer_function_ser_schema(dumped, info_arg=True),
        )


def dumped(value: Model, info: core_schema.SerializationInfo) -> dict[str, Any]:
    """A model's keys, including a subclass's own, dumped with the options of the outer dump."""
    return value.model_dump(
        mode=info.mode,
        by_alias=bool(info.by_alias),
        exclude_unset=info.exclude_unset,
        exclude_defaults=info.exclude_defaults,
        exclude_none=info.exclude_none,
    )


def is_shipped(thing: object) -> bool:
    return type(thing).__module__.startswith("generator.")


def installed_plugins() -> dict[str, str]:
    """The version of each package that registers a kind."""
    return dict(sorted((p.dist.name, p.dist.version) for p in _registered() if p.dist))


@cache
def _registered() -> list["EntryPoint"]:
    from importlib.metadata import distributions

    points = (point for package in distributions() for point in package.entry_points)
    return [point for point in points if point.group.startswith(_GROUP_PREFIX)]


def _package(point: "EntryPoint") -> str:
    return point.dist.name if point.dist else point.module

"""A check, and the key that each condition goes by in it."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import (
    ConfigDict,
    Field,
    SerializationInfo,
    SerializerFunctionWrapHandler,
    ValidationError,
    create_model,
    model_serializer,
    model_validator,
)

from generator.base.fields import Count, Model, Name, unknown_key
from generator.base.kinds import Kinds, dumped, is_shipped
from generator.base.spelling import near_misses
from generator.grading.conditions.base import Condition, Rule
from generator.grading.conditions.following import LAPSE

# A check tells of its first condition that fails, so the most telling come first.
_SHIPPED = {
    "mot": "identity.Mot",
    "mended": "mended.Mended",
    "tracked": "presence.Tracked",
    "begins": "timing.Begins",
    "ends": "timing.Ends",
    "gone": "timing.Gone",
    "parted": "timing.Parted",
    "interval": "flags.Interval",
    "attribute": "flags.AttributeValues",
    "hidden": "hidden.Hidden",
    "keyframes_at": "keys.KeyframesAt",
    "keyframe_count": "keys.KeyframeCount",
    "keyframes_at_cuts": "cuts.KeyframesAtCuts",
    "clean_cuts": "cuts.CleanCuts",
    "unchanged": "unchanged.Unchanged",
    "improved": "overlap.Improved",
    "mean_iou": "overlap.MeanIou",
    "min_iou": "overlap.MinIou",
    "area": "shape.Area",
    "angle": "shape.Angle",
    "matched_iou": "overlap.MatchedIou",
    "covered": "presence.Covered",
    "one_track_each": "identity.OneTrackEach",
    "followed": "following.Followed",
    "unbroken": "following.Unbroken",
    "own_object": "identity.OwnObject",
    "upright": "shape.Upright",
    "closed": "surplus.Closed",
    "on_time": "timing.OnTime",
    "hidden_parts": "shape.HiddenParts",
    "attempted": "surplus.Attempted",
}
CONDITIONS = Kinds[Condition](Condition, __package__, _SHIPPED, "checks")
_MODELS: dict[str, Any] = {key: CONDITIONS.model(key) for key in _SHIPPED}
RULES: dict[str, type[Rule]] = {k: model for k, model in _MODELS.items() if issubclass(model, Rule)}
_CLASS = "class"


class _Named(Model):
    name: Name
    weight: Annotated[Count, Field(ge=1, le=100)]
    needs: tuple[Name, ...] = ()


if TYPE_CHECKING:
    _Keyed = _Named
else:
    _Keyed = create_model(
        "_Keyed", __base__=_Named, **{key: (model | None, None) for key, model in _MODELS.items()}
    )


class Check(_Keyed):
    """Earns its weight if all the conditions that it names hold, and the checks it `needs`."""

    model_config = ConfigDict(extra="allow")  # for the conditions of plugins

    @property
    def conditions(self) -> dict[str, Condition]:
        """The task's own come before the shared rules."""
        held = ((key, value) for key, value in self if isinstance(value, Condition))
        return dict(sorted(held, key=lambda item: isinstance(item[1], Rule)))

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        # YAML reads `tracked:` as null. Dropping it would quietly weaken the check.
        given = _upgraded({key: {} if value is None else value for key, value in data.items()})
        for key, value in given.items():
            if key in cls.model_fields:
                if isinstance(value, Condition) and not is_shipped(value):
                    raise ValueError(f"`{key}` is taken; give {type(value).__name__} another key")
            elif (condition := _revived(key, value)) is None:
                known = [*cls.model_fields, *CONDITIONS.names()]
                plugin = f"; or install the plugin that brings '{key}'"
                raise unknown_key(key, known, "" if near_misses(str(key), known) else plugin)
            else:
                given[key] = condition
        return given

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if not self.conditions:
            raise ValueError("a check needs a condition, such as mean_iou: {at_least: 0.6}")
        return self

    @model_serializer(mode="wrap")
    def _without_unused(
        self, write: SerializerFunctionWrapHandler, info: SerializationInfo
    ) -> dict[str, Any]:
        used = {key: value for key, value in write(self).items() if value is not None}
        for key, condition in (self.model_extra or {}).items():
            # Unless a plugin registers the class under this key, its name is stored too.
            model = type(condition)
            named = {} if CONDITIONS.kind_of(model) == key else {_CLASS: model.__name__}
            used[key] = named | dumped(condition, info)
        return used


def _upgraded(check: dict[str, Any]) -> dict[str, Any]:
    """Stored scenes and bundles hold three conditions as keys of `followed`."""
    if not isinstance(check.get("followed"), Mapping):
        return check
    followed, moved = dict(check["followed"]), {}
    if (gaps := followed.pop("gaps", None)) is not None:
        moved["unbroken"] = {"gaps": gaps, "skipping": followed.get("missing", 5)}
    if (astray := followed.pop("astray", None)) is not None:
        moved["own_object"] = {"within": astray}
    if (tilt := followed.pop("tilt", None)) is not None:
        moved["upright"] = {"within": tilt, "lapse": followed.get("within", LAPSE)}
    return check | moved | {"followed": followed}


def _revived(key: str, value: object) -> Condition | None:
    """The condition of a user's own that a key stands for; None if nothing is known by it."""
    if isinstance(value, Condition):
        return value
    if isinstance(value, type) and issubclass(value, Condition):
        raise ValueError(f"give an instance, as in {value.__name__}(), and not the class")
    if isinstance(value, Mapping) and _CLASS in value:
        keys = dict(value)
        return _defined(str(keys.pop(_CLASS))).model_validate(keys)
    model = CONDITIONS.model(key)
    try:
        return None if model is None else model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(": ".join(map(str, [key, *first["loc"], first["msg"]]))) from None


def _defined(name: str) -> type[Condition]:
    """Among the classes that the running program has loaded. A name never causes an import."""
    # A notebook that runs a cell again defines the class again, and the last one counts.
    found = {(m.__module__, m.__qualname__): m for m in _below(Condition) if m.__name__ == name}
    own = [model for (module, _), model in found.items() if not module.startswith("generator.")]
    if len(own) == 1:
        return own[0]
    if own:
        raise ValueError(f"several loaded classes are named {name}; rename all but one")
    raise ValueError(f"the condition {name} is not loaded; import its class, and grade from Python")


def _below(model: type[Any]) -> Iterator[type[Condition]]:
    for subclass in model.__subclasses__():
        yield subclass
        yield from _below(subclass)

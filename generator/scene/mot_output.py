"""The scene's key `mot`: how scoring and its MOTChallenge sequence treat hidden frames."""

from pydantic import model_validator

from generator.base.errors import InputError
from generator.base.fields import Fraction, Model
from generator.tracks.hidden import Hidden, HiddenRule


class MotOutput(Model):
    hidden: Hidden | None = None
    min_visibility: Fraction = 0

    @property
    def rule(self) -> HiddenRule:
        return HiddenRule(self.hidden, self.min_visibility)

    @model_validator(mode="after")
    def _consistent(self) -> "MotOutput":
        try:
            _ = self.rule
        except InputError as error:
            raise ValueError(str(error)) from None
        return self

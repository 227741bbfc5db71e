"""The simulated annotator, who serves certification, effort and the audit."""

from generator.grading.annotator.brief import Brief
from generator.grading.annotator.habit import CAREFUL, Habit
from generator.grading.annotator.work import annotate

__all__ = ["CAREFUL", "Brief", "Habit", "annotate"]

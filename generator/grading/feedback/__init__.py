"""What a trainee is told: the kind of each mistake and how to mend it, but no frame and no box."""

from generator.grading.feedback.telling import Feedback, Mistake, feedback, feedback_on

__all__ = ["Feedback", "Mistake", "feedback", "feedback_on"]

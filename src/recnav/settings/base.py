"""What all parts of the settings share."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

NAME_PATTERN = r"[A-Za-z0-9][A-Za-z0-9_.-]*"

# Names become folders, so they hold no separator and do not start with a dot.
Name = Annotated[str, Field(pattern=f"^{NAME_PATTERN}$")]
Count = Annotated[int, Field(ge=1)]
Share = Annotated[float, Field(ge=0, le=1)]


class Section(BaseModel):
    """A group of settings that refuses unknown keys. Docstrings go into the schema."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False
    )

    @field_validator("*", mode="before")
    @classmethod
    def _refuse_flags_as_numbers(cls, value: Any, info: ValidationInfo) -> Any:
        """Strict types would, but also refuse the text that `--config` makes of a nested number."""
        is_flag = cls.model_fields[str(info.field_name)].annotation in (bool, bool | None)
        values = value if isinstance(value, list) else [value]
        if not is_flag and any(isinstance(each, bool) for each in values):
            raise ValueError("true and false do not fit here")
        return value

"""What a request may hold. One definition checks it, and describes it in OpenAPI."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

LONGEST_DRAFT = 1_000_000
_Name = Annotated[str, Field(max_length=200)]
_Draft = Annotated[str, Field(max_length=LONGEST_DRAFT)]
_Top = Annotated[int, Field(ge=1, le=200, description="How many to give.")]
_Surprise = Annotated[float, Field(ge=0, le=1, description="From 0, the well known, to 1, the seldom cited.")]
_Books = Annotated[
    list[_Name], Field(max_length=200, description="Books, testaments or volumes, such as `Psalms` or `Gospels`.")
]


class Question(BaseModel):
    # A misspelled option must not pass for its default.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, strict=True)

    def size(self) -> int:
        """The characters of writing that it brings."""
        return len(getattr(self, "text", ""))


class OfLibrary(Question):
    library: _Name | None = Field(None, description="By default, the one that the server was started with.")


class Recommend(OfLibrary):
    text: _Draft = Field(description="A topic, a paragraph, a reference or a whole draft.")
    top: _Top = 10
    translation: _Name | None = None
    within: _Books | _Name = []
    without: _Books | _Name = []
    method: _Name = "ltr"
    surprise: _Surprise = 0
    explain: bool = False
    flat: bool = Field(False, description="Single verses, before the final reranking.")


class OfPassage(OfLibrary):
    reference: _Name = Field(description="In OSIS, or as people write it.", examples=["John 3:16"])


class Show(OfPassage):
    translation: _Name | None = None


class Neighbours(Show):
    count: int = Field(2, ge=1, le=50, description="How many verses on each side.")


class Related(Show):
    top: _Top = 10
    within: _Books = []
    without: _Books = []


class Works(OfPassage):
    top: _Top = 10


class Where(OfPassage):
    text: _Draft
    top: _Top = 5


class Concordance(OfLibrary):
    query: _Name = Field(description="A Strong's number or a word.", examples=["G26"])
    top: _Top = 20
    offset: int = Field(0, ge=0, le=1_000_000)


class Check(OfLibrary):
    text: _Draft = Field(description="The whole draft. Offsets in the answer count its code points.")


class Export(Question):
    text: _Draft = Field(description="The draft, as Markdown or plain text.")
    format: Literal["docx", "md"]
    name: _Name = Field("Draft", description="The file's name, without its ending.")


class Upload(Question):
    """The file is the request's body. The rest is in the query string."""

    content: bytes = Field(repr=False)
    name: str = Field(max_length=300, description="The file's name. Its ending tells the format; it is never a path.")

    def size(self) -> int:
        return len(self.content)


class Comment(Upload, OfLibrary):
    top: int = Field(3, ge=1, le=20, description="How many suggestions for each paragraph.")
    translation: _Name | None = None
    within: str = Field("", max_length=2000, description="Books, testaments or volumes, joined by commas.")
    surprise: _Surprise = 0

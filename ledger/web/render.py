"""From a page to its HTML."""

from collections.abc import Collection
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from ledger.api.viewer import Viewer
from ledger.core.language import current
from ledger.core.messages import Message, Namesake
from ledger.core.wording import labelled
from ledger.output.html import table_markup
from ledger.output.moves import listing_table
from ledger.web.pages.cells import Cells, people_on
from ledger.web.pages.page import Page, PageRequest, folder_of
from ledger.web.wording import BrowserWording

STATIC = Path(__file__).with_name("static")


@pass_context
def _worded(context: Context, value: object) -> object:
    """Every message that a template prints is put into the page's words."""
    return context["wording"](value) if isinstance(value, Message | Namesake) else value


@pass_context
def _gettext(context: Context, english: str, /, **values: object) -> str:
    """A template's own words, which may hold markup. Anybody else's go through `label`."""
    if isinstance(english, Message):
        return str(_worded(context, english))
    return _filled(context, current().label(english), values)


@pass_context
def _ngettext(context: Context, one: str, other: str, count: int, /, **values: object) -> str:
    words = current().translated("labels", other, count) or (one if count == 1 else other)
    return _filled(context, words, {"num": count} | values)


def _filled(context: Context, words: str, values: dict[str, object]) -> str:
    def local(value: object) -> object:
        return _shown(context, value) if isinstance(value, date) else _worded(context, value)

    return Markup(words) % {name: local(value) for name, value in values.items()}


@pass_context
def _label(context: Context, text: str) -> str:
    """A label from Python, or a message. It stays text."""
    return str(_worded(context, text)) if isinstance(text, Message) else labelled(text)


@pass_context
def _shown(context: Context, value: object, spec: str = "") -> str:
    """A number or a date, as the reader's language writes it."""
    wording: BrowserWording = context["wording"]
    return wording.format_field(value, spec)


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(STATIC.with_name("templates")),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_worded,
        extensions=["jinja2.ext.i18n"],
    )
    environment.install_null_translations(newstyle=True)  # type: ignore[attr-defined]
    environment.globals |= {"gettext": _gettext, "ngettext": _ngettext}
    environment.policies["ext.i18n.trimmed"] = True
    environment.filters["shown"] = _shown
    environment.filters["label"] = _label
    environment.filters["plain_table"] = lambda table: Markup(table_markup(table))
    environment.filters["listing_table"] = listing_table
    return environment


def frame(viewer: Viewer | None) -> dict[str, Any]:
    """What the header of every page shows."""
    if viewer is None:
        return {"root": "/", "home": "/", "pools": [], "has_ledger": False}
    pools = viewer.all_pools
    return {
        "club": viewer.club,
        "has_ledger": True,
        "pool": viewer.view.name,
        "pools": [(pool.name, folder_of(pool, pools)) for pool in pools],
        "root": "../" if folder_of(viewer.view, pools) else "",
    }


def render(template: str, **context: Any) -> str:
    context = {"wording": BrowserWording(), "language": current().code} | context
    if type(title := context.get("title")) is str:
        context["title"] = labelled(title)
    return templates().get_template(template).render(context)


def render_page(
    visit: PageRequest, page: Page, *, listed: Collection[int] | None = None, indexed: bool = False
) -> str:
    """`listed` spares looking up who has a page, for a caller that draws many."""
    if listed is None and not visit.is_organiser:
        listed = visit.viewer.members(people_on(page))

    def link(number: int, **more: str) -> str:
        query = urlencode({name: text for name, text in visit.query.items() if text} | more)
        return f"{visit.address._replace(number=number)}{'?' if query else ''}{query}"

    return render(
        page.template,
        **frame(visit.viewer),
        **page.context,
        title=page.title,
        tables=page.tables,
        count=page.count,
        here=visit.address,
        section=visit.address.kind,
        served=visit.is_served,
        organiser=visit.is_organiser,
        indexed=indexed,
        link=link,
        draw=Cells(visit, page, listed),
    )

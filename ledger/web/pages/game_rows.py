"""A player's games in whole ratings, each with its labelled working beneath.

A site has two of these rows for every game, so each is written in one go and not cell by cell.
"""

from html import escape

from ledger.core.language import ENGLISH, current
from ledger.core.memo import Memo
from ledger.core.wording import said
from ledger.output.table import Column, Row, Table
from ledger.reports.columns import no_opponent
from ledger.web.pages.marks import VERDICTS, Names, link, signed, whole, whole_change, words

_HEADINGS = (
    Column("date", "Date"),
    Column("opponent", "Opponent"),
    Column("score", "Result"),
    Column("delta", "Change"),
    Column("rating_after", "Rating"),
)
_WORDS = (
    *("pages.won", "pages.drew", "pages.lost", "pages.as_white", "pages.as_black"),
    *("pages.before", "pages.rated_on", "pages.opponent_rating", "pages.expected", "pages.scored"),
    *("pages.k", "pages.change", "pages.after", "pages.game", "pages.correct"),
)


class GameRows:
    def __init__(self, table: Table, names: Names, *, can_correct: bool) -> None:
        self._table, self._names, self._can_correct = table, names, can_correct
        self._language = current()
        self._dates = Memo(self._language.format)
        self._words = {code.removeprefix("pages."): words(code) for code in _WORDS}
        # The column is gone where the reason could tell an age.
        has_reasons = any(column.key == "k_reason" for column in table.columns)
        reasons = {row["k_reason"] for row in table if has_reasons and row["k"]}
        self._reasons = {reason: f" ({escape(said(reason))})" for reason in reasons}

    def markup(self) -> str:
        head = "".join(
            f'<th scope="col" class="c-{column.key}">{escape(column.label)}</th>'
            for column in _HEADINGS
        )
        games = "".join(map(self._game, self._table))
        return f"<table><thead><tr>{head}</tr></thead>\n{games}</table>"

    def _game(self, row: Row) -> str:
        after, delta = row["rating_after"], row["delta"]
        change = signed(whole_change(after, delta)) if after and delta is not None else ""
        met = " ".join([str(player) for player, _ in row["against"]])
        return (
            f'<tbody data-against="{met}"><tr>'
            f'<td class="c-date">{self._dates[row["date"]]}</td>'
            f'<td class="c-opponent">{self._opponent(row)}</td>'
            f'<td class="c-score">{self._result(row)}</td>'
            f'<td class="c-delta">{change}</td>'
            f'<td class="c-rating_after">{whole(after) if after else ""}</td></tr>'
            f'<tr class="working"><td colspan="5">{self._working(row)}</td></tr></tbody>\n'
        )

    def _opponent(self, row: Row) -> str:
        if not row["against"]:
            return escape(said(row["opponent"] or no_opponent(row["kind"])))
        text = self._names.side(row["against"], ", " if row["place"] else " + ")
        if row["opponent_rating"]:
            text += f" <small>{whole(row['opponent_rating'])}</small>"
        if row["beside"]:
            # The names are markup, so they go in after the words have been escaped.
            partners = self._names.side(row["beside"])
            text += "<br>" + words("pages.with_partners", partners="{}").replace("{}", partners)
        return text

    def _result(self, row: Row) -> str:
        if not (verdict := VERDICTS.get(row["standing"])):
            return ""
        name = self._words[verdict]
        if row["place"]:
            name = words("pages.place", place=row["place"])
            verdict = "won" if row["standing"] else "level"
        text = f'<b class="{verdict}">{name}</b>'
        if row["points"]:
            text += f" {self._language.figures(row['points'])}"
        if row["colour"]:
            text += f" <small>{self._words['as_' + row['colour']]}</small>"
        return text

    def _working(self, row: Row) -> str:
        label, before, parts = self._words, row["rating_before"], []
        if before is not None:
            parts.append(f"{label['before']} <b>{before:.2f}</b>")
        if row["k"]:
            if row["rating_used"] != before:
                parts.append(f"{label['rated_on']} <b>{row['rating_used']:.2f}</b>")
            parts += (
                f"{label['opponent_rating']} <b>{row['opponent_rating'] or 0:.2f}</b>",
                f"{label['expected']} <b>{row['expected']:.4f}</b>",
                f"{label['scored']} <b>{row['score']:.4g}</b>",
                f"{label['k']} <b>{row['k']}</b>{self._reasons.get(row['k_reason'], '')}",
            )
        if row["rating_after"] is not None:
            if row["delta"] is not None:
                parts.append(f"{label['change']} <b>{row['delta']:+.2f}</b>")
            parts.append(f"{label['after']} <b>{row['rating_after']:.2f}</b>")
        if self._language is not ENGLISH:
            parts = list(map(self._language.figures, parts))
        if game := row["game_id"]:
            parts.append(f"{label['game']} {game}")
        if row["event_id"]:
            parts.append(link(f"event-{row['event_id']}.html", escape(row["event"])))
        if game and self._can_correct:
            about = words("pages.of_game", game=game)
            parts.append(link(f"correct?game={game}", label["correct"], about))
        return f"<span>{'</span> <span>'.join(parts)}</span>"

"""A new name close to a known one is never passed over in silence."""

from collections.abc import Iterable

from ledger.core.errors import NearNames
from ledger.core.likeness import near_pairs
from ledger.core.messages import Message
from ledger.intake.people.resolver import PlayerResolver
from ledger.store.seats import seated_meetings
from ledger.store.shown_names import player_names

_MOST_ASKED, _MOST_NOTED = 20, 10


def remark_on_near_names(
    resolver: PlayerResolver,
    opponents: Iterable[tuple[int | None, int | None]] = (),
    *,
    ask: bool,
) -> None:
    """Ask about each close pair, or else give the command that merges them.

    Those who have met in a new game are two people.
    """
    spelled = [(each.player, each.text) for each in resolver.spellings.values() if each.text]
    new = [
        (player, person.name)
        for player, person in resolver.new_players.items()
        if person.name.casefold() not in resolver.answers
    ]
    pairs = [
        pair
        for pair in near_pairs(new, spelled)
        if not resolver.has_id.issuperset(pair) and pair[0] in resolver.new_players
    ]
    if not pairs:
        return
    players = {player for pair in pairs for player in pair}
    met = {*pairs, *((earlier, later) for later, earlier in pairs)}.intersection(opponents)
    met |= seated_meetings(resolver.change.connection, players)
    names = player_names(resolver.change.connection, players)
    pairs = [
        (later, earlier)
        for later, earlier in pairs
        if not {(later, earlier), (earlier, later)} & met
        and names[later].casefold() not in resolver.answers
        and len({each.player for each in resolver.known_as(names[later])}) == 1
    ]

    def reference(player: int) -> str:
        has_namesake = len({each.player for each in resolver.known_as(names[player])}) > 1
        return f"{names[player]} #{player}" if has_namesake else names[player]

    if ask and 0 < len(pairs) <= _MOST_ASKED:
        raise NearNames([(names[later], reference(earlier)) for later, earlier in pairs])
    notes = resolver.change.notes
    for later, earlier in pairs[:_MOST_NOTED]:
        pair = {
            "duplicate": _quoted(names[later], later),
            "kept": _quoted(reference(earlier), earlier),
        }
        advice = Message("players.merge_them", **pair)
        notes.append(Message("names.close", new=names[later], known=names[earlier], advice=advice))
    if len(pairs) > _MOST_NOTED:
        notes.append(Message("names.more_close", count=len(pairs) - _MOST_NOTED))


def _quoted(name: str, player: int) -> str:
    """Safe to paste into any shell: a name that one of them would act on goes by number."""
    is_plain = name[0] != "-" and all(letter.isalnum() or letter in " .,'-#" for letter in name)
    return f'"{name}"' if is_plain else f'"#{player}"'

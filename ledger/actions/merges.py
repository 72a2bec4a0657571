"""One person, one player: joining two, and moving games from one to another."""

from fractions import Fraction

from sqlalchemy import select, tuple_

from ledger.actions.games import own_spelling
from ledger.actions.membership import merge_membership
from ledger.actions.players import player_name, spellings_like
from ledger.core.errors import LedgerError
from ledger.core.extras import read_extras
from ledger.core.messages import Mention, Message
from ledger.core.questions import NEW, SAME, Answers, Question
from ledger.intake.asking import answer_each, describe_games
from ledger.intake.comparing import pair_off, result
from ledger.intake.games.lookalikes import BY_DAY, may_be_one_game
from ledger.intake.sources.stored import Sources
from ledger.journal.amendments import GameRow, amend, game_rows, move_with_games, with_player
from ledger.journal.change import Change
from ledger.journal.spellings import add_spelling
from ledger.rating import model
from ledger.requests.players import MergePlayers, SplitPlayer
from ledger.store.bulk import among, read_rows
from ledger.store.lookup import find_player
from ledger.store.models import (
    Adjustment,
    Entrant,
    Game,
    Opening,
    OutsideId,
    Player,
    Seat,
    Spelling,
)
from ledger.store.pools import load_games
from ledger.store.seats import involving, read_with


def merge(change: Change, request: MergePlayers) -> None:
    duplicate, kept = (find_player(change.connection, n) for n in (request.duplicate, request.kept))
    if duplicate == kept:
        raise LedgerError("players.one_already", player=kept)
    _refuse_leavers(change, duplicate, kept)
    # A void game of two stays on record; one of more players would name somebody twice.
    counts = ~Game.void | Game.id.in_(select(Seat.game_id))
    if met := change.ids(Game, involving([duplicate]), involving([kept]), counts):
        raise LedgerError("players.have_met", met=met)
    _part_from_void_games(change, duplicate, kept)
    doubled = _doubled_games(change, duplicate, kept, request.given)
    count = 0
    for side in (Game.white_id, Game.black_id):
        games = change.ids(Game, side == duplicate)
        change.update(Game, games, **{side.key: kept})
        count += len(games)
    seated = game_rows(change, change.ids(Game, involving([duplicate])))
    extras = [with_player(row, duplicate, kept)["extras"] for row in seated.values()]
    change.update_columns(Game, list(seated), {"extras": extras})
    count += len(seated)
    change.update(Game, doubled, void=True)
    if doubled:
        change.details.append(Message("players.voided_twice", doubled=doubled))
    _merge_openings(change, duplicate, kept)
    _merge_entrants(change, duplicate, kept)
    with_ids = change.rows(OutsideId, among(OutsideId.player_id, [duplicate, kept]))["player_id"]
    if len(set(with_ids)) == 2:
        change.notes.append(Message("players.two_ids"))
    lists = select(Adjustment.pool_id, Adjustment.day).where(Adjustment.rating.is_not(None))
    is_doubled = tuple_(Adjustment.pool_id, Adjustment.day).in_(
        lists.filter_by(player_id=kept).correlate(None)
    )
    theirs = Adjustment.player_id == duplicate, Adjustment.rating.is_not(None)
    change.delete(Adjustment, change.ids(Adjustment, *theirs, is_doubled))
    merge_membership(change, duplicate, kept)
    for fact in (Spelling, OutsideId, Opening, Adjustment, Entrant):
        change.update(fact, change.ids(fact, fact.player_id == duplicate), player_id=kept)
    _merge_details(change, duplicate, kept)
    change.update(Player, [duplicate], merged_into=kept)
    change.rewrites_past = True
    change.summary = Message(
        "players.merged", duplicate=Mention(duplicate), kept=Mention(kept), count=count
    )


def _part_from_void_games(change: Change, duplicate: int, kept: int) -> None:
    """A void game between the two stays on record, as one against an unnamed opponent."""
    rows = game_rows(change, change.ids(Game, involving([duplicate]), involving([kept])))
    for game, row in rows.items():
        side = "white" if row["white_id"] == duplicate else "black"
        nobody = {f"{side}_id": None, f"{side}_spelling_id": None}
        change.update(Game, [game], outcome=row["outcome"].unrated(), **nobody)


def _doubled_games(change: Change, duplicate: int, kept: int, answers: Answers) -> list[int]:
    """The duplicate's games that the organiser says the kept player has too."""
    theirs, own = (
        {game.id: game for game in load_games(change.connection, involving([player]), ~Game.void)}
        for player in (duplicate, kept)
    )

    def renamed(game: model.Game) -> model.Game:
        white, black = (kept if each == duplicate else each for each in (game.white, game.black))
        extras = read_extras(game.extras).reseated(
            lambda seat: seat._replace(player=kept) if seat.player == duplicate else seat
        )
        return game._replace(white=white, black=black, extras=extras.text)

    def may_be_one(game: model.Game, other: model.Game) -> bool:
        # In one file, two results between the same players are two games.
        is_rematch = game.source == other.source and result(game) != result(other)
        same_pool = pools[game.id] == pools[other.id]
        return same_pool and not is_rematch and may_be_one_game(game, other)

    query = select(Game.id, Game.pool_id).where(involving([duplicate, kept]))
    pools = dict(read_rows(change.connection, query))
    pairs = pair_off({n: renamed(game) for n, game in theirs.items()}, own, BY_DAY, may_be_one)
    sides = ([theirs[n] for n in pairs], [own[n] for n in pairs.values()])
    question = Question(
        "twice@merge",
        Message("players.games_twice"),
        {SAME: Message("players.void_left"), NEW: Message("sources.further")},
        (Message("players.the_duplicate"), Message("players.the_kept")),
        list(zip(*(describe_games(change, games) for games in sides), strict=True)),
    )
    given = answer_each(answers, question, [f"twice@#{game}" for game in pairs])
    same = {n: pairs[n] for n, answer in zip(pairs, given, strict=True) if answer == SAME}
    if same:
        Sources(change).hand_over(same, {n: game.source for n, game in (theirs | own).items()})
    return list(same)


def _merge_details(change: Change, duplicate: int, kept: int) -> None:
    query = select(Player.born, Player.guest)
    gone, stays = (
        change.connection.execute(query.filter_by(id=n)).one() for n in (duplicate, kept)
    )
    change.update(Player, [kept], born=stays.born or gone.born)
    if stays.born and gone.born and stays.born != gone.born:
        change.notes.append(Message("players.two_births", other=gone.born, born=stays.born))
    if stays.guest and not gone.guest:
        change.notes.append(Message("players.kept_is_guest", kept=kept))


def _merge_openings(change: Change, duplicate: int, kept: int) -> None:
    """Where the organiser gave both an opening in one pool, the kept player's figures stand."""
    query = select(Opening.__table__).where(Opening.import_id.is_(None))
    own = {row.pool_id: row for row in change.connection.execute(query.filter_by(player_id=kept))}
    for row in change.connection.execute(query.filter_by(player_id=duplicate)).all():
        if stays := own.get(row.pool_id):
            change.delete(Opening, [row.id])
            if stays.rating is None:
                games = row.games if stays.games is None else stays.games
                change.update(Opening, [stays.id], rating=row.rating, games=games)
            if (row.peak or 0) > (stays.peak or 0):
                change.update(Opening, [stays.id], peak=row.peak)


def _merge_entrants(change: Change, duplicate: int, kept: int) -> None:
    """Where an event lists both, the duplicate fills the gaps and the arbiter's points add up."""
    query = select(Entrant.__table__)
    own = {row.event_id: row for row in change.connection.execute(query.filter_by(player_id=kept))}
    for row in change.connection.execute(query.filter_by(player_id=duplicate)).all():
        if stays := own.get(row.event_id):
            change.delete(Entrant, [row.id])
            bonus = Fraction(stays.bonus or 0) + Fraction(row.bonus or 0)
            change.update(
                Entrant,
                [stays.id],
                start_no=stays.start_no or row.start_no,
                rating=stays.rating or row.rating,
                bonus=str(bonus) if bonus else None,
            )


def split(change: Change, request: SplitPlayer) -> None:
    spelling, games, to, name = request.spelling, request.games, request.to, request.name
    player = find_player(change.connection, request.player)
    if bool(spelling) == bool(games):
        raise LedgerError("players.which_games")
    _refuse_leavers(change, player)
    shown = change.rows(Player, Player.id == player)["name"][0]
    spellings = spellings_like(change, player, spelling) if spelling else []
    if spellings:
        texts = change.rows(Spelling, among(Spelling.id, spellings))["text"]
        others = change.rows(Spelling, Spelling.player_id == player, ~among(Spelling.id, spellings))
        if not others["id"]:
            raise LedgerError("players.only_spelling")
        if shown in texts:
            change.update(Player, [player], name=others["text"][0])
        shown = texts[0]
        games = change.ids(Game, involving([player]), read_with(spellings))
    if to:
        other = find_player(change.connection, to)
        _refuse_leavers(change, other)
        if other == player:
            raise LedgerError("players.one_already", player=player)
    else:
        shown = player_name(name) if name else shown
        other = change.insert(Player, name=shown, guest=False, anonymised=False)
    change.update(Spelling, spellings, player_id=other)
    if not to:
        add_spelling(change, other, shown, may_share=True)
        change.notes.clear()  # the remark on namesakes would suggest undoing just this

    rows = game_rows(change, [game for game in games if 0 < game < 2**31])
    amendments: dict[int, GameRow] = {}
    theirs = change.ids(Game, among(Game.id, rows), involving([player]))
    for game in games:
        if game not in theirs:
            raise LedgerError("players.not_their_game", player=player, game=game)
        spelled = None if spellings else own_spelling(change, other)
        amendments[game] = with_player(rows[game], player, other, spelled)
    amend(change, amendments)
    move_with_games(change, player, other, list(rows.values()))
    change.rewrites_past = True
    change.summary = Message(
        "players.split",
        count=len(amendments),
        player=Mention(player),
        number=player,
        other=Mention(other),
        other_number=other,
    )


def _refuse_leavers(change: Change, *players: int) -> None:
    if leavers := change.ids(Player, among(Player.id, players), Player.anonymised.is_(True)):
        raise LedgerError("players.leaver", player=leavers[0])

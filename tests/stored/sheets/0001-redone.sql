BEGIN TRANSACTION;
CREATE TABLE adjustments (
	id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	day DATE NOT NULL, 
	points INTEGER NOT NULL, 
	CONSTRAINT pk_adjustments PRIMARY KEY (id), 
	CONSTRAINT fk_adjustments_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_adjustments_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id)
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE answers (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_answers PRIMARY KEY (id)
);
CREATE TABLE club (
	id INTEGER NOT NULL, 
	name TEXT, 
	salt TEXT NOT NULL, 
	CONSTRAINT pk_club PRIMARY KEY (id)
);
INSERT INTO "club" VALUES(1,NULL,'20a0a0a9aeb461276bf6fbfc5e364d47');
CREATE TABLE counters (
	table_name TEXT NOT NULL, 
	last_id INTEGER NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY (table_name)
);
INSERT INTO "counters" VALUES('club',1);
INSERT INTO "counters" VALUES('games',11);
INSERT INTO "counters" VALUES('players',6);
INSERT INTO "counters" VALUES('pools',1);
INSERT INTO "counters" VALUES('rule_changes',1);
INSERT INTO "counters" VALUES('sources',4);
INSERT INTO "counters" VALUES('spellings',6);
CREATE TABLE entrants (
	id INTEGER NOT NULL, 
	event_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	start_no INTEGER, 
	rating INTEGER, 
	bonus TEXT, 
	CONSTRAINT pk_entrants PRIMARY KEY (id), 
	CONSTRAINT fk_entrants_event_id FOREIGN KEY(event_id) REFERENCES events (id), 
	CONSTRAINT fk_entrants_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_entrants_event_id_player_id UNIQUE (event_id, player_id)
);
CREATE TABLE event_spans (
	event_id INTEGER NOT NULL, 
	first_day DATE, 
	last_day DATE, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_event_spans PRIMARY KEY (event_id), 
	CONSTRAINT fk_event_spans_event_id FOREIGN KEY(event_id) REFERENCES events (id) ON DELETE CASCADE
);
CREATE TABLE events (
	id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	stated_start DATE, 
	stated_end DATE, 
	system VARCHAR(20), 
	rounds INTEGER, 
	tiebreaks TEXT, 
	edition INTEGER, 
	scoring TEXT, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id)
);
CREATE TABLE game_changes (
	game_id INTEGER NOT NULL, 
	white_before INTEGER, 
	white_games INTEGER, 
	white_k INTEGER, 
	white_k_step INTEGER, 
	white_expected INTEGER, 
	white_delta INTEGER, 
	white_used INTEGER, 
	black_before INTEGER, 
	black_games INTEGER, 
	black_k INTEGER, 
	black_k_step INTEGER, 
	black_expected INTEGER, 
	black_delta INTEGER, 
	black_used INTEGER, 
	deferred_to DATE, 
	CONSTRAINT pk_game_changes PRIMARY KEY (game_id), 
	CONSTRAINT fk_game_changes_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "game_changes" VALUES(1,147885,3,4000,0,498345,2007,NULL,148000,2,4000,0,501655,-2007,NULL,NULL);
INSERT INTO "game_changes" VALUES(2,150115,3,4000,0,444322,-1777,NULL,154000,2,4000,0,555678,1777,NULL,NULL);
INSERT INTO "game_changes" VALUES(3,150000,0,4000,0,500000,0,NULL,150000,0,4000,0,500000,0,NULL,NULL);
INSERT INTO "game_changes" VALUES(4,145993,3,4000,0,466304,2135,NULL,148338,4,4000,0,533696,-2135,NULL,NULL);
INSERT INTO "game_changes" VALUES(5,155777,3,4000,0,582380,1670,NULL,150000,1,4000,0,417620,-1670,NULL,NULL);
INSERT INTO "game_changes" VALUES(6,150000,1,4000,0,501554,-2006,NULL,149892,4,4000,0,498446,2006,NULL,NULL);
INSERT INTO "game_changes" VALUES(7,150000,0,4000,0,500000,2000,NULL,150000,0,4000,0,500000,-2000,NULL,NULL);
INSERT INTO "game_changes" VALUES(8,150000,0,4000,0,500000,-2000,NULL,150000,0,4000,0,500000,2000,NULL,NULL);
INSERT INTO "game_changes" VALUES(9,148000,1,4000,0,500000,0,NULL,148000,1,4000,0,500000,0,NULL,NULL);
INSERT INTO "game_changes" VALUES(10,152000,1,4000,0,500000,2000,NULL,152000,1,4000,0,500000,-2000,NULL,NULL);
INSERT INTO "game_changes" VALUES(11,150000,2,4000,0,528751,-2115,NULL,148000,2,4000,0,471249,2115,NULL,NULL);
CREATE TABLE game_versions (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	played_on DATE, 
	time INTEGER, 
	round TEXT, 
	outcome VARCHAR(20) NOT NULL, 
	white_spelling_id INTEGER, 
	black_spelling_id INTEGER, 
	CONSTRAINT pk_game_versions PRIMARY KEY (id), 
	CONSTRAINT fk_game_versions_game_id FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE games (
	id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	played_on DATE, 
	time INTEGER, 
	event_id INTEGER, 
	round TEXT, 
	white_id INTEGER, 
	black_id INTEGER, 
	outcome VARCHAR(20) NOT NULL, 
	coloured BOOLEAN NOT NULL, 
	void BOOLEAN NOT NULL, 
	postdated BOOLEAN NOT NULL, 
	source_id INTEGER NOT NULL, 
	line INTEGER, 
	white_spelling_id INTEGER, 
	black_spelling_id INTEGER, 
	CONSTRAINT pk_games PRIMARY KEY (id), 
	CONSTRAINT ck_games_two_players CHECK (white_id <> black_id), 
	CONSTRAINT fk_games_black_id FOREIGN KEY(black_id) REFERENCES players (id), 
	CONSTRAINT fk_games_event_id FOREIGN KEY(event_id) REFERENCES events (id), 
	CONSTRAINT fk_games_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id), 
	CONSTRAINT fk_games_source_id FOREIGN KEY(source_id) REFERENCES sources (id), 
	CONSTRAINT fk_games_white_id FOREIGN KEY(white_id) REFERENCES players (id)
);
INSERT INTO "games" VALUES(1,1,'2025-03-02',NULL,NULL,NULL,1,2,'1-0',1,0,0,1,2,1,2);
INSERT INTO "games" VALUES(2,1,'2025-03-02',NULL,NULL,NULL,3,4,'0-1',1,0,0,1,3,3,4);
INSERT INTO "games" VALUES(3,1,'2025-03-02',NULL,NULL,NULL,5,6,'1/2-1/2',1,0,0,1,4,5,6);
INSERT INTO "games" VALUES(4,1,'2025-03-09',NULL,NULL,NULL,2,3,'1-0',1,0,0,2,3,2,3);
INSERT INTO "games" VALUES(5,1,'2025-03-09',NULL,NULL,NULL,4,5,'1-0',1,0,0,2,4,4,5);
INSERT INTO "games" VALUES(6,1,'2025-03-09',NULL,NULL,NULL,6,1,'0-1',1,0,0,2,5,6,1);
INSERT INTO "games" VALUES(7,1,'2025-01-05',NULL,NULL,NULL,1,2,'1-0',1,0,0,3,2,1,2);
INSERT INTO "games" VALUES(8,1,'2025-01-05',NULL,NULL,NULL,3,4,'0-1',1,0,0,3,3,3,4);
INSERT INTO "games" VALUES(9,1,'2025-01-12',NULL,NULL,NULL,2,3,'1/2-1/2',1,0,0,3,4,2,3);
INSERT INTO "games" VALUES(10,1,'2025-01-12',NULL,NULL,NULL,4,1,'1-0',1,0,0,3,5,4,1);
INSERT INTO "games" VALUES(11,1,'2025-01-19',NULL,NULL,NULL,1,3,'0-1',1,0,0,4,6,1,3);
CREATE TABLE journal (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	action TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	reason TEXT, 
	undoes INTEGER, 
	players_moved INTEGER NOT NULL, 
	token TEXT, 
	CONSTRAINT pk_journal PRIMARY KEY (id), 
	CONSTRAINT fk_journal_undoes FOREIGN KEY(undoes) REFERENCES journal (id)
);
INSERT INTO "journal" VALUES(1,'2027-01-04 15:35:15.000000','import','Imported results.csv: added 3 rated games.',NULL,NULL,6,NULL);
INSERT INTO "journal" VALUES(2,'2027-01-04 15:35:15.000000','import','Imported results.csv: added 3 rated games.',NULL,NULL,6,NULL);
INSERT INTO "journal" VALUES(3,'2027-01-04 15:35:15.000000','import','Imported s.csv: added 4 rated games.',NULL,NULL,6,NULL);
INSERT INTO "journal" VALUES(4,'2027-01-04 15:35:15.000000','import','Imported s.csv: added 1 rated game.',NULL,NULL,5,NULL);
INSERT INTO "journal" VALUES(5,'2027-01-04 15:35:15.000000','undo','Undid entry 4: Imported s.csv: added 1 rated game.',NULL,4,5,NULL);
INSERT INTO "journal" VALUES(6,'2027-01-04 15:35:15.000000','undo','Undid entry 5: Undid entry 4: Imported s.csv: added 1 rated game.',NULL,5,5,NULL);
CREATE TABLE journal_edits (
	entry_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	table_name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	ids TEXT NOT NULL, 
	"before" TEXT, 
	CONSTRAINT pk_journal_edits PRIMARY KEY (entry_id, position), 
	CONSTRAINT fk_journal_edits_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id)
);
INSERT INTO "journal_edits" VALUES(1,1,'players','insert','[[1,6]]',NULL);
INSERT INTO "journal_edits" VALUES(1,2,'spellings','insert','[[1,6]]',NULL);
INSERT INTO "journal_edits" VALUES(1,3,'sources','insert','[[1,1]]',NULL);
INSERT INTO "journal_edits" VALUES(1,4,'games','insert','[[1,3]]',NULL);
INSERT INTO "journal_edits" VALUES(2,1,'sources','insert','[[2,2]]',NULL);
INSERT INTO "journal_edits" VALUES(2,2,'games','insert','[[4,6]]',NULL);
INSERT INTO "journal_edits" VALUES(3,1,'sources','insert','[[3,3]]',NULL);
INSERT INTO "journal_edits" VALUES(3,2,'games','insert','[[7,10]]',NULL);
INSERT INTO "journal_edits" VALUES(4,1,'sources','insert','[[4,4]]',NULL);
INSERT INTO "journal_edits" VALUES(4,2,'games','insert','[[11,11]]',NULL);
INSERT INTO "journal_edits" VALUES(5,1,'games','delete','[[11,11]]','{"pool_id":[1],"played_on":["2025-01-19"],"time":[null],"event_id":[null],"round":[null],"white_id":[1],"black_id":[3],"outcome":["0-1"],"coloured":[true],"void":[false],"postdated":[false],"source_id":[4],"line":[6],"white_spelling_id":[1],"black_spelling_id":[3]}');
INSERT INTO "journal_edits" VALUES(5,2,'sources','delete','[[4,4]]','{"entry_id":[4],"pool_id":[1],"file_name":["s.csv"],"undated":[false],"first_game_id":[11],"games":[1],"repeats":["[3]"]}');
INSERT INTO "journal_edits" VALUES(6,1,'sources','insert','[[4,4]]',NULL);
INSERT INTO "journal_edits" VALUES(6,2,'games','insert','[[11,11]]',NULL);
CREATE TABLE list_moves (
	pool_id INTEGER NOT NULL, 
	period DATE NOT NULL, 
	player_id INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	delta INTEGER NOT NULL, 
	own BOOLEAN NOT NULL, 
	CONSTRAINT pk_list_moves PRIMARY KEY (pool_id, period, player_id, entry_id), 
	CONSTRAINT fk_list_moves_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id)
);
CREATE TABLE openings (
	id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	source_id INTEGER, 
	rating INTEGER, 
	games INTEGER, 
	CONSTRAINT pk_openings PRIMARY KEY (id), 
	CONSTRAINT fk_openings_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_openings_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id), 
	CONSTRAINT fk_openings_source_id FOREIGN KEY(source_id) REFERENCES sources (id)
);
CREATE TABLE outside_ids (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	scheme TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_outside_ids PRIMARY KEY (id), 
	CONSTRAINT fk_outside_ids_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_outside_ids_scheme_value UNIQUE (scheme, value)
);
CREATE TABLE periods (
	pool_id INTEGER NOT NULL, 
	period DATE NOT NULL, 
	games INTEGER NOT NULL, 
	players INTEGER NOT NULL, 
	CONSTRAINT pk_periods PRIMARY KEY (pool_id, period)
);
INSERT INTO "periods" VALUES(1,'2025-03-01',6,6);
INSERT INTO "periods" VALUES(1,'2025-01-01',5,4);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	born INTEGER, 
	born_after INTEGER, 
	guest BOOLEAN NOT NULL, 
	anonymised BOOLEAN NOT NULL, 
	merged_into INTEGER, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT fk_players_merged_into FOREIGN KEY(merged_into) REFERENCES players (id)
);
INSERT INTO "players" VALUES(1,'Ada',NULL,NULL,0,0,NULL);
INSERT INTO "players" VALUES(2,'Ben',NULL,NULL,0,0,NULL);
INSERT INTO "players" VALUES(3,'Cy',NULL,NULL,0,0,NULL);
INSERT INTO "players" VALUES(4,'Dee',NULL,NULL,0,0,NULL);
INSERT INTO "players" VALUES(5,'Eli',NULL,NULL,0,0,NULL);
INSERT INTO "players" VALUES(6,'Fay',NULL,NULL,0,0,NULL);
CREATE TABLE pools (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	calendar VARCHAR(20) NOT NULL, 
	CONSTRAINT pk_pools PRIMARY KEY (id)
);
INSERT INTO "pools" VALUES(1,'standard','monthly');
CREATE TABLE publications (
	id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	period DATE NOT NULL, 
	last_day DATE NOT NULL, 
	revision INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	CONSTRAINT pk_publications PRIMARY KEY (id), 
	CONSTRAINT fk_publications_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id), 
	CONSTRAINT fk_publications_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id), 
	CONSTRAINT uq_publications_pool_id_period_revision UNIQUE (pool_id, period, revision)
);
CREATE TABLE published_ratings (
	id INTEGER NOT NULL, 
	publication_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	rank INTEGER NOT NULL, 
	rating INTEGER NOT NULL, 
	change INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	period_games INTEGER NOT NULL, 
	k INTEGER NOT NULL, 
	provisional BOOLEAN NOT NULL, 
	CONSTRAINT pk_published_ratings PRIMARY KEY (id), 
	CONSTRAINT fk_published_ratings_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_published_ratings_publication_id FOREIGN KEY(publication_id) REFERENCES publications (id)
);
CREATE TABLE ratings (
	pool_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	period DATE, 
	rating INTEGER, 
	change INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	period_games INTEGER NOT NULL, 
	peak INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	draws INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	last_played DATE, 
	opening INTEGER, 
	carry TEXT, 
	CONSTRAINT pk_ratings PRIMARY KEY (pool_id, player_id)
)
 WITHOUT ROWID

;
INSERT INTO "ratings" VALUES(1,1,'2025-03-01',151898,4013,5,2,152000,2,0,3,'2025-03-09',150000,NULL);
INSERT INTO "ratings" VALUES(1,2,'2025-03-01',148128,128,4,2,150000,2,1,1,'2025-03-09',150000,NULL);
INSERT INTO "ratings" VALUES(1,3,'2025-03-01',146203,-3912,5,2,150115,3,1,1,'2025-03-09',150000,NULL);
INSERT INTO "ratings" VALUES(1,4,'2025-03-01',157447,3447,4,2,157447,0,0,4,'2025-03-09',150000,NULL);
INSERT INTO "ratings" VALUES(1,5,'2025-03-01',148330,-1670,2,2,150000,1,1,0,'2025-03-09',150000,NULL);
INSERT INTO "ratings" VALUES(1,6,'2025-03-01',147994,-2006,2,2,150000,1,1,0,'2025-03-09',150000,NULL);
CREATE TABLE rule_changes (
	id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	starts DATE, 
	settings TEXT NOT NULL, 
	CONSTRAINT pk_rule_changes PRIMARY KEY (id), 
	CONSTRAINT fk_rule_changes_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id)
);
INSERT INTO "rule_changes" VALUES(1,1,NULL,'{"base":"elo","start":1500,"expected":"curve","cap":false,"white_advantage":0,"floor":false,"update":"game","round_to":0.01,"round_each":"game","rounding":"half-away","provisional_under":30,"k":[{"k":40,"games_under":30},{"k":10,"peak_from":2400},{"k":20}]}');
CREATE TABLE shifts (
	pool_id INTEGER NOT NULL, 
	period DATE NOT NULL, 
	position INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	day DATE NOT NULL, 
	kind VARCHAR(20) NOT NULL, 
	games INTEGER NOT NULL, 
	"before" INTEGER, 
	"after" INTEGER, 
	adjustment_id INTEGER, 
	CONSTRAINT pk_shifts PRIMARY KEY (pool_id, period, position)
);
CREATE TABLE snapshots (
	pool_id INTEGER NOT NULL, 
	period DATE NOT NULL, 
	player_id INTEGER NOT NULL, 
	rating INTEGER, 
	change INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	period_games INTEGER NOT NULL, 
	peak INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	draws INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	last_played DATE, 
	opening INTEGER, 
	carry TEXT, 
	CONSTRAINT pk_snapshots PRIMARY KEY (pool_id, period, player_id)
)
 WITHOUT ROWID

;
INSERT INTO "snapshots" VALUES(1,'2025-01-01',1,147885,-2115,3,3,152000,2,0,1,'2025-01-19',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2025-01-01',2,148000,-2000,2,2,150000,1,1,0,'2025-01-12',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2025-01-01',3,150115,115,3,3,150115,1,1,1,'2025-01-19',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2025-01-01',4,154000,4000,2,2,154000,0,0,2,'2025-01-12',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2025-03-01',1,151898,4013,5,2,152000,2,0,3,'2025-03-09',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2025-03-01',2,148128,128,4,2,150000,2,1,1,'2025-03-09',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2025-03-01',3,146203,-3912,5,2,150115,3,1,1,'2025-03-09',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2025-03-01',4,157447,3447,4,2,157447,0,0,4,'2025-03-09',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2025-03-01',5,148330,-1670,2,2,150000,1,1,0,'2025-03-09',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2025-03-01',6,147994,-2006,2,2,150000,1,1,0,'2025-03-09',150000,NULL);
CREATE TABLE sources (
	id INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	file_name TEXT, 
	undated BOOLEAN NOT NULL, 
	first_game_id INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	repeats TEXT NOT NULL, 
	CONSTRAINT pk_sources PRIMARY KEY (id), 
	CONSTRAINT fk_sources_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id), 
	CONSTRAINT fk_sources_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id)
);
INSERT INTO "sources" VALUES(1,1,1,'results.csv',0,1,3,'[]');
INSERT INTO "sources" VALUES(2,2,1,'results.csv',0,4,3,'[1]');
INSERT INTO "sources" VALUES(3,3,1,'s.csv',0,7,4,'[]');
INSERT INTO "sources" VALUES(4,4,1,'s.csv',0,11,1,'[3]');
CREATE TABLE spellings (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	text TEXT, 
	"key" TEXT NOT NULL, 
	preferred BOOLEAN NOT NULL, 
	CONSTRAINT pk_spellings PRIMARY KEY (id), 
	CONSTRAINT fk_spellings_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "spellings" VALUES(1,1,'Ada','ada',0);
INSERT INTO "spellings" VALUES(2,2,'Ben','ben',0);
INSERT INTO "spellings" VALUES(3,3,'Cy','cy',0);
INSERT INTO "spellings" VALUES(4,4,'Dee','dee',0);
INSERT INTO "spellings" VALUES(5,5,'Eli','eli',0);
INSERT INTO "spellings" VALUES(6,6,'Fay','fay',0);
CREATE INDEX ix_journal_token ON journal (token);
CREATE INDEX ix_players_merged_into ON players (merged_into);
CREATE INDEX ix_ratings_pool_id_rating ON ratings (pool_id, rating);
CREATE INDEX ix_shifts_player_id ON shifts (player_id);
CREATE INDEX ix_adjustments_player_id ON adjustments (player_id);
CREATE INDEX ix_outside_ids_player_id ON outside_ids (player_id);
CREATE INDEX ix_spellings_key ON spellings ("key");
CREATE INDEX ix_spellings_player_id ON spellings (player_id);
CREATE INDEX ix_entrants_player_id ON entrants (player_id);
CREATE INDEX ix_games_black_id ON games (black_id);
CREATE INDEX ix_games_event_id ON games (event_id) WHERE event_id IS NOT NULL;
CREATE INDEX ix_games_pending ON games (pool_id, outcome) WHERE outcome = '*';
CREATE INDEX ix_games_pool_id_played_on ON games (pool_id, played_on);
CREATE INDEX ix_games_white_id ON games (white_id);
CREATE INDEX ix_openings_player_id ON openings (player_id);
CREATE INDEX ix_published_ratings_player_id ON published_ratings (player_id);
CREATE INDEX ix_published_ratings_publication_id ON published_ratings (publication_id);
CREATE INDEX ix_game_versions_game_id ON game_versions (game_id);
CREATE INDEX ix_snapshots_player_id_pool_id_period ON snapshots (player_id, pool_id, period);
COMMIT;

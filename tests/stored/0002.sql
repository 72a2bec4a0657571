BEGIN TRANSACTION;
CREATE TABLE adjustments (
	id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	day DATE NOT NULL, 
	points INTEGER NOT NULL, 
	rating INTEGER, 
	games INTEGER, 
	CONSTRAINT pk_adjustments PRIMARY KEY (id), 
	CONSTRAINT fk_adjustments_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id), 
	CONSTRAINT fk_adjustments_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "adjustments" VALUES(1,1,4,'2026-05-01',500,NULL,NULL);
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num));
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE answers (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_answers PRIMARY KEY (id)
);
INSERT INTO "answers" VALUES(1,'date order','day-first');
CREATE TABLE club (
	id INTEGER NOT NULL, 
	name TEXT, 
	salt TEXT NOT NULL, 
	min_games INTEGER, 
	active_months INTEGER, 
	language TEXT, 
	CONSTRAINT pk_club PRIMARY KEY (id)
);
INSERT INTO "club" VALUES(1,'Riverside Chess Club','b44a11baaa756122dfd3ff5eba39fca2',NULL,NULL,NULL);
CREATE TABLE counters (
	table_name TEXT NOT NULL, 
	last_id INTEGER NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY (table_name)
);
INSERT INTO "counters" VALUES('adjustments',1);
INSERT INTO "counters" VALUES('answers',1);
INSERT INTO "counters" VALUES('club',1);
INSERT INTO "counters" VALUES('entrants',9);
INSERT INTO "counters" VALUES('events',1);
INSERT INTO "counters" VALUES('games',29);
INSERT INTO "counters" VALUES('group_members',1);
INSERT INTO "counters" VALUES('imports',3);
INSERT INTO "counters" VALUES('openings',10);
INSERT INTO "counters" VALUES('outside_ids',1);
INSERT INTO "counters" VALUES('players',12);
INSERT INTO "counters" VALUES('pools',3);
INSERT INTO "counters" VALUES('proposals',1);
INSERT INTO "counters" VALUES('publications',1);
INSERT INTO "counters" VALUES('published_ratings',6);
INSERT INTO "counters" VALUES('rule_changes',4);
INSERT INTO "counters" VALUES('source_days',6);
INSERT INTO "counters" VALUES('sources',2);
INSERT INTO "counters" VALUES('spellings',15);
CREATE TABLE entrants (
	id INTEGER NOT NULL, 
	event_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	start_no INTEGER, 
	rating INTEGER, 
	bonus TEXT, 
	CONSTRAINT pk_entrants PRIMARY KEY (id), 
	CONSTRAINT uq_entrants_event_id_player_id UNIQUE (event_id, player_id), 
	CONSTRAINT fk_entrants_event_id FOREIGN KEY(event_id) REFERENCES events (id), 
	CONSTRAINT fk_entrants_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "entrants" VALUES(1,1,1,1,1875,NULL);
INSERT INTO "entrants" VALUES(2,1,2,2,1765,NULL);
INSERT INTO "entrants" VALUES(3,1,7,3,1742,NULL);
INSERT INTO "entrants" VALUES(4,1,8,4,1660,NULL);
INSERT INTO "entrants" VALUES(5,1,9,5,1658,NULL);
INSERT INTO "entrants" VALUES(6,1,10,6,1563,NULL);
INSERT INTO "entrants" VALUES(7,1,4,7,1549,NULL);
INSERT INTO "entrants" VALUES(8,1,11,8,1477,NULL);
INSERT INTO "entrants" VALUES(9,1,12,9,1449,NULL);
CREATE TABLE event_spans (
	event_id INTEGER NOT NULL, 
	first_day DATE, 
	last_day DATE, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_event_spans PRIMARY KEY (event_id), 
	CONSTRAINT fk_event_spans_event_id FOREIGN KEY(event_id) REFERENCES events (id) ON DELETE CASCADE
);
INSERT INTO "event_spans" VALUES(1,'2026-11-14','2026-11-15',16);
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
	list_period DATE, 
	team_details TEXT, 
	rating_limit INTEGER, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id)
);
INSERT INTO "events" VALUES(1,2,'Riverside Weekend Swiss','2026-11-14','2026-11-15','swiss',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
	others TEXT, 
	CONSTRAINT pk_game_changes PRIMARY KEY (game_id), 
	CONSTRAINT fk_game_changes_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "game_changes" VALUES(1,188000,210,2000,2,899117,-798,NULL,150000,0,4000,0,100883,1596,NULL,NULL,NULL);
INSERT INTO "game_changes" VALUES(2,150000,0,4000,0,500000,0,NULL,150000,0,4000,0,500000,0,NULL,NULL,NULL);
INSERT INTO "game_changes" VALUES(4,151596,1,4000,0,522952,1908,NULL,150000,0,4000,0,477048,-1908,NULL,NULL,NULL);
INSERT INTO "game_changes" VALUES(7,187202,211,2400,0,874332,-2098,187202,153504,2,2400,0,125668,2098,153504,NULL,NULL);
INSERT INTO "game_changes" VALUES(9,187500,30,2000,3,780000,440,187500,165800,30,2000,3,220000,-440,165800,NULL,NULL);
INSERT INTO "game_changes" VALUES(10,156300,30,2000,3,240000,-480,156300,176500,30,2000,3,760000,480,176500,NULL,NULL);
INSERT INTO "game_changes" VALUES(11,174200,30,2000,3,750000,500,174200,154900,30,2000,3,250000,-500,154900,NULL,NULL);
INSERT INTO "game_changes" VALUES(12,147700,30,2000,3,260000,-520,147700,166000,30,2000,3,740000,520,166000,NULL,NULL);
INSERT INTO "game_changes" VALUES(14,176980,31,2000,3,350000,-700,176500,187940,31,2000,3,650000,700,187500,NULL,NULL);
INSERT INTO "game_changes" VALUES(15,166520,31,2000,3,390000,-780,166000,174700,31,2000,3,610000,780,174200,NULL,NULL);
INSERT INTO "game_changes" VALUES(16,144900,30,2000,3,230000,540,144900,165360,31,2000,3,770000,-540,165800,NULL,NULL);
INSERT INTO "game_changes" VALUES(17,154400,31,2000,3,480000,40,154900,155820,31,2000,3,520000,-40,156300,NULL,NULL);
INSERT INTO "game_changes" VALUES(19,188640,32,2000,3,680000,-360,187500,175480,32,2000,3,320000,360,174200,NULL,NULL);
INSERT INTO "game_changes" VALUES(20,145440,31,2000,3,130000,740,144900,176280,32,2000,3,870000,-740,176500,NULL,NULL);
INSERT INTO "game_changes" VALUES(21,164820,32,2000,3,500000,1000,165800,165740,32,2000,3,500000,-1000,166000,NULL,NULL);
INSERT INTO "game_changes" VALUES(22,155780,32,2000,3,620000,-1240,156300,147180,31,2000,3,380000,1240,147700,NULL,NULL);
INSERT INTO "game_changes" VALUES(24,148420,32,2000,3,80000,-160,147700,188280,33,2000,3,920000,160,187500,NULL,NULL);
INSERT INTO "game_changes" VALUES(25,165820,33,2000,3,350000,-700,165800,175540,33,2000,3,650000,700,176500,NULL,NULL);
INSERT INTO "game_changes" VALUES(26,175840,33,2000,3,850000,300,174200,146180,32,2000,3,150000,-300,144900,NULL,NULL);
INSERT INTO "game_changes" VALUES(27,154440,32,2000,3,350000,1300,154900,164740,33,2000,3,650000,-1300,166000,NULL,NULL);
INSERT INTO "game_changes" VALUES(29,150000,0,4000,0,500000,2000,NULL,150000,0,4000,0,500000,-2000,NULL,NULL,'[[150000,0,4000,0,500000,2000,null],[150000,0,4000,0,500000,-2000,null]]');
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
	import_id INTEGER NOT NULL, 
	line INTEGER, 
	white_spelling_id INTEGER, 
	black_spelling_id INTEGER, 
	by_round BOOLEAN, 
	extras TEXT, 
	CONSTRAINT pk_games PRIMARY KEY (id), 
	CONSTRAINT ck_games_two_players CHECK (white_id <> black_id), 
	CONSTRAINT fk_games_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id), 
	CONSTRAINT fk_games_event_id FOREIGN KEY(event_id) REFERENCES events (id), 
	CONSTRAINT fk_games_white_id FOREIGN KEY(white_id) REFERENCES players (id), 
	CONSTRAINT fk_games_black_id FOREIGN KEY(black_id) REFERENCES players (id), 
	CONSTRAINT fk_games_source_id FOREIGN KEY(import_id) REFERENCES imports (id)
);
INSERT INTO "games" VALUES(1,1,'2026-04-03',NULL,NULL,NULL,1,2,'1/2-1/2',1,0,0,1,2,1,2,NULL,NULL);
INSERT INTO "games" VALUES(2,1,'2026-04-03',NULL,NULL,NULL,5,4,'1/2-1/2',1,0,0,1,3,3,4,NULL,NULL);
INSERT INTO "games" VALUES(3,1,'2026-04-10',NULL,NULL,NULL,5,1,'0-1',1,1,0,1,4,5,1,NULL,NULL);
INSERT INTO "games" VALUES(4,1,'2026-04-10',NULL,NULL,NULL,2,6,'1-0',1,0,0,1,5,2,6,NULL,NULL);
INSERT INTO "games" VALUES(5,1,'2026-04-10',NULL,NULL,NULL,4,NULL,'1-0 unrated',1,0,0,1,6,4,NULL,NULL,NULL);
INSERT INTO "games" VALUES(6,1,'2026-05-08',NULL,NULL,NULL,6,4,'+/-',1,0,0,1,7,6,4,NULL,NULL);
INSERT INTO "games" VALUES(7,1,'2026-05-08',NULL,NULL,NULL,1,2,'0-1',1,0,0,1,8,1,2,NULL,NULL);
INSERT INTO "games" VALUES(8,1,NULL,NULL,NULL,NULL,1,4,'*',1,0,0,1,9,1,4,NULL,NULL);
INSERT INTO "games" VALUES(9,2,'2026-11-14',NULL,1,'1',1,9,'1-0',1,0,0,2,6,7,11,NULL,NULL);
INSERT INTO "games" VALUES(10,2,'2026-11-14',NULL,1,'1',10,2,'0-1',1,0,0,2,7,12,8,NULL,NULL);
INSERT INTO "games" VALUES(11,2,'2026-11-14',NULL,1,'1',7,4,'1-0',1,0,0,2,8,9,13,NULL,NULL);
INSERT INTO "games" VALUES(12,2,'2026-11-14',NULL,1,'1',11,8,'0-1',1,0,0,2,9,14,10,NULL,NULL);
INSERT INTO "games" VALUES(13,2,'2026-11-14',NULL,1,'1',12,NULL,'bye',0,0,0,2,14,15,NULL,NULL,NULL);
INSERT INTO "games" VALUES(14,2,'2026-11-14',NULL,1,'2',2,1,'0-1',1,0,0,2,6,8,7,NULL,NULL);
INSERT INTO "games" VALUES(15,2,'2026-11-14',NULL,1,'2',8,7,'0-1',1,0,0,2,8,10,9,NULL,NULL);
INSERT INTO "games" VALUES(16,2,'2026-11-14',NULL,1,'2',12,9,'1/2-1/2',1,0,0,2,10,15,11,NULL,NULL);
INSERT INTO "games" VALUES(17,2,'2026-11-14',NULL,1,'2',4,10,'1/2-1/2',1,0,0,2,11,13,12,NULL,NULL);
INSERT INTO "games" VALUES(18,2,'2026-11-14',NULL,1,'2',11,NULL,'bye',0,0,0,2,13,14,NULL,NULL,NULL);
INSERT INTO "games" VALUES(19,2,'2026-11-15',NULL,1,'3',1,7,'1/2-1/2',1,0,0,2,6,7,9,NULL,NULL);
INSERT INTO "games" VALUES(20,2,'2026-11-15',NULL,1,'3',12,2,'1/2-1/2',1,0,0,2,7,15,8,NULL,NULL);
INSERT INTO "games" VALUES(21,2,'2026-11-15',NULL,1,'3',9,8,'1-0',1,0,0,2,9,11,10,NULL,NULL);
INSERT INTO "games" VALUES(22,2,'2026-11-15',NULL,1,'3',10,11,'0-1',1,0,0,2,11,12,14,NULL,NULL);
INSERT INTO "games" VALUES(23,2,'2026-11-15',NULL,1,'3',4,NULL,'bye',0,0,0,2,12,13,NULL,NULL,NULL);
INSERT INTO "games" VALUES(24,2,'2026-11-15',NULL,1,'4',11,1,'0-1',1,0,0,2,6,14,7,NULL,NULL);
INSERT INTO "games" VALUES(25,2,'2026-11-15',NULL,1,'4',9,2,'0-1',1,0,0,2,7,11,8,NULL,NULL);
INSERT INTO "games" VALUES(26,2,'2026-11-15',NULL,1,'4',7,12,'1-0',1,0,0,2,8,9,15,NULL,NULL);
INSERT INTO "games" VALUES(27,2,'2026-11-15',NULL,1,'4',4,8,'1-0',1,0,0,2,9,13,10,NULL,NULL);
INSERT INTO "games" VALUES(28,2,'2026-11-15',NULL,1,'4',10,NULL,'bye',0,0,0,2,11,12,NULL,NULL,NULL);
INSERT INTO "games" VALUES(29,3,'2026-05-15',NULL,NULL,NULL,1,4,'1-0',0,0,0,3,1,1,4,NULL,'{"others":[[0,2,2],[1,5,5]],"score":"11-9 7-11 11-4"}');
CREATE TABLE group_members (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT pk_group_members PRIMARY KEY (id), 
	CONSTRAINT fk_group_members_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "group_members" VALUES(1,1,'women');
CREATE TABLE imports (
	id INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	source_id INTEGER, 
	file_name TEXT, 
	day DATE, 
	digest TEXT, 
	repeats TEXT NOT NULL, 
	CONSTRAINT pk_imports PRIMARY KEY (id), 
	CONSTRAINT fk_imports_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id), 
	CONSTRAINT fk_imports_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id), 
	CONSTRAINT fk_imports_source_id FOREIGN KEY(source_id) REFERENCES sources (id)
);
INSERT INTO "imports" VALUES(1,4,1,1,'results.csv',NULL,'bb074de4a62c6efa45fe7b5acb488b26','[]');
INSERT INTO "imports" VALUES(2,14,2,2,'weekend-swiss.trf',NULL,'d6f361bd07793db5b6dd07e7c5829216','[]');
INSERT INTO "imports" VALUES(3,16,3,NULL,NULL,NULL,NULL,'[]');
CREATE TABLE journal (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	action TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	reason TEXT, 
	undoes INTEGER, 
	players_moved INTEGER NOT NULL, 
	token TEXT, 
	actor TEXT, 
	CONSTRAINT pk_journal PRIMARY KEY (id), 
	CONSTRAINT fk_journal_undoes FOREIGN KEY(undoes) REFERENCES journal (id)
);
INSERT INTO "journal" VALUES(1,'2027-01-04 18:12:55.000000','init','{"code":"pools.started","values":{"rules":{"term":"elo"},"period":{"code":"pools.period_monthly","values":{}}}}',NULL,NULL,0,NULL,'root');
INSERT INTO "journal" VALUES(2,'2027-01-04 18:12:55.000000','player add','{"code":"players.added","values":{"player":{"player":1},"number":1}}',NULL,NULL,1,NULL,'root');
INSERT INTO "journal" VALUES(3,'2027-01-04 18:12:55.000000','player edit','{"code":"players.edited","values":{"player":{"player":1},"changes":[{"code":"players.edit_groups","values":{"groups":["women"]}}]}}',NULL,NULL,0,NULL,'root');
INSERT INTO "journal" VALUES(4,'2027-01-04 18:12:55.000000','import','{"code":"imports.summary","values":{"files":["results.csv"],"parts":[{"code":"imports.added","values":{"games":[{"code":"imports.count_played","values":{"count":5}},{"code":"imports.count_unrated","values":{"count":1}},{"code":"imports.count_forfeit","values":{"count":1}},{"code":"imports.count_pending","values":{"count":1}}]}}]}}',NULL,NULL,6,NULL,'root');
INSERT INTO "journal" VALUES(5,'2027-01-04 18:12:55.000000','period publish','{"code":"pools.published","values":{"label":"2026-04","revision":1,"count":6}}',NULL,NULL,0,NULL,'root');
INSERT INTO "journal" VALUES(6,'2027-01-04 18:12:55.000000','game edit','{"code":"games.changed","values":{"amendment":{"code":"games.amendment","values":{"game":{"code":"games.numbered","values":{"game":1,"what":{"code":"games.dated","values":{"players":{"code":"games.players","values":{"white":{"player":1},"black":{"player":2}}},"result":"1-0","day":{"day":"2026-04-03"}}}}},"changes":[{"code":"games.to_outcome","values":{"to":"1/2-1/2"}}]}}}}','Scoresheet checked',NULL,4,NULL,'root');
INSERT INTO "journal" VALUES(7,'2027-01-04 18:12:55.000000','player merge','{"code":"players.merged","values":{"duplicate":{"player":3},"kept":{"player":5},"count":1}}',NULL,NULL,1,NULL,'root');
INSERT INTO "journal" VALUES(8,'2027-01-04 18:12:55.000000','player adjust','{"code":"players.adjusted","values":{"player":{"player":4},"points":5.0,"day":{"day":"2026-05-01"}}}',NULL,NULL,1,NULL,'root');
INSERT INTO "journal" VALUES(9,'2027-01-04 18:12:55.000000','game void','{"code":"games.voided","values":{"games":[{"code":"games.numbered","values":{"game":7,"what":{"code":"games.dated","values":{"players":{"code":"games.players","values":{"white":{"player":1},"black":{"player":2}}},"result":"0-1","day":{"day":"2026-05-08"}}}}}]}}',NULL,NULL,2,NULL,'root');
INSERT INTO "journal" VALUES(10,'2027-01-04 18:12:55.000000','undo','{"code":"journal.undid","values":{"entry":9,"what":{"code":"games.voided","values":{"games":[{"code":"games.numbered","values":{"game":7,"what":{"code":"games.dated","values":{"players":{"code":"games.players","values":{"white":{"player":1},"black":{"player":2}}},"result":"0-1","day":{"day":"2026-05-08"}}}}}]}}}}',NULL,9,2,NULL,'root');
INSERT INTO "journal" VALUES(11,'2027-01-04 18:12:55.000000','player anonymise','{"code":"players.made_anonymous","values":{"player":6,"placeholder":"Former player 6"}}',NULL,NULL,0,NULL,'root');
INSERT INTO "journal" VALUES(12,'2027-01-04 18:12:55.000000','rules set','{"code":"pools.rules_set","values":{"pool":"standard","changes":[{"code":"rules.changed","values":{"key":"K","old":"40/10/20","new":"24"}},{"code":"rules.changed","values":{"key":{"term":"update"},"old":{"term":"game"},"new":{"term":"period"}}},{"code":"rules.changed","values":{"key":{"term":"round_to"},"old":{"term":"0.01"},"new":{"term":"1"}}},{"code":"rules.changed","values":{"key":{"term":"round_each"},"old":{"term":"game"},"new":{"term":"period"}}}],"when":{"code":"pools.from_day","values":{"starts":{"day":"2026-05-01"}}}}}',NULL,NULL,2,NULL,'root');
INSERT INTO "journal" VALUES(13,'2027-01-04 18:12:55.000000','pool add','{"code":"pools.added","values":{"name":"rapid","rules":{"term":"fide"}}}',NULL,NULL,0,NULL,'root');
INSERT INTO "journal" VALUES(14,'2027-01-04 18:12:55.000000','import','{"code":"imports.summary","values":{"files":["weekend-swiss.trf"],"parts":[{"code":"imports.added","values":{"games":[{"code":"imports.count_played","values":{"count":16}},{"code":"imports.count_bye","values":{"count":4}}]}}]}}',NULL,NULL,9,NULL,'root');
INSERT INTO "journal" VALUES(15,'2027-01-04 18:12:55.000000','pool add','{"code":"pools.added","values":{"name":"doubles","rules":{"term":"elo"}}}',NULL,NULL,0,NULL,'root');
INSERT INTO "journal" VALUES(16,'2027-01-04 18:12:55.000000','game add','{"code":"core.sentences","values":{"parts":[{"code":"games.added_one","values":{"game":{"code":"games.numbered","values":{"game":29,"what":{"code":"games.dated","values":{"players":{"code":"games.players","values":{"white":{"code":"core.joined","values":{"parts":[{"player":1}," + ",{"player":2}]}},"black":{"code":"core.joined","values":{"parts":[{"player":4}," + ",{"player":5}]}}}},"result":"11-9 7-11 11-4","day":{"day":"2026-05-15"}}}}}}}]}}',NULL,NULL,4,NULL,'root');
INSERT INTO "journal" VALUES(17,'2027-01-04 18:12:55.000000','officer add','{"code":"officers.added","values":{"name":"Mei Tan"}}',NULL,NULL,0,NULL,'root');
INSERT INTO "journal" VALUES(18,'2027-01-04 18:12:55.000000','game void','{"code":"games.voided","values":{"games":[{"code":"games.numbered","values":{"game":3,"what":{"code":"games.dated","values":{"players":{"code":"games.players","values":{"white":{"player":5},"black":{"player":1}}},"result":"0-1","day":{"day":"2026-04-10"}}}}}]}}',NULL,NULL,2,NULL,'root');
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
INSERT INTO "journal_edits" VALUES(2,1,'players','insert','[[1,1]]',NULL);
INSERT INTO "journal_edits" VALUES(2,2,'spellings','insert','[[1,1]]',NULL);
INSERT INTO "journal_edits" VALUES(2,3,'outside_ids','insert','[[1,1]]',NULL);
INSERT INTO "journal_edits" VALUES(2,4,'openings','insert','[[1,1]]',NULL);
INSERT INTO "journal_edits" VALUES(3,1,'group_members','insert','[[1,1]]',NULL);
INSERT INTO "journal_edits" VALUES(4,1,'players','insert','[[2,6]]',NULL);
INSERT INTO "journal_edits" VALUES(4,2,'spellings','insert','[[2,6]]',NULL);
INSERT INTO "journal_edits" VALUES(4,3,'sources','insert','[[1,1]]',NULL);
INSERT INTO "journal_edits" VALUES(4,4,'source_days','insert','[[1,4]]',NULL);
INSERT INTO "journal_edits" VALUES(4,5,'imports','insert','[[1,1]]',NULL);
INSERT INTO "journal_edits" VALUES(4,6,'games','insert','[[1,8]]',NULL);
INSERT INTO "journal_edits" VALUES(4,7,'answers','insert','[[1,1]]',NULL);
INSERT INTO "journal_edits" VALUES(5,1,'publications','insert','[[1,1]]',NULL);
INSERT INTO "journal_edits" VALUES(5,2,'published_ratings','insert','[[1,6]]',NULL);
INSERT INTO "journal_edits" VALUES(6,1,'games','update','[[1,1]]','{"outcome":["1-0"]}');
INSERT INTO "journal_edits" VALUES(7,1,'games','update','[[2,2]]','{"white_id":[3]}');
INSERT INTO "journal_edits" VALUES(7,2,'spellings','update','[[3,3]]','{"player_id":[3]}');
INSERT INTO "journal_edits" VALUES(7,3,'players','update','[[3,3]]','{"merged_into":[null]}');
INSERT INTO "journal_edits" VALUES(8,1,'adjustments','insert','[[1,1]]',NULL);
INSERT INTO "journal_edits" VALUES(9,1,'games','update','[[7,7]]','{"void":[false]}');
INSERT INTO "journal_edits" VALUES(10,1,'games','update','[[7,7]]','{"void":[true]}');
INSERT INTO "journal_edits" VALUES(11,1,'players','update','[[6,6]]','{"anonymised":[true]}');
INSERT INTO "journal_edits" VALUES(11,2,'players','update','[[6,6]]','{"left_on":[null]}');
INSERT INTO "journal_edits" VALUES(11,3,'players','update','[[6,6]]','{"name":["Former player 6"]}');
INSERT INTO "journal_edits" VALUES(11,4,'spellings','update','[[6,6]]','{"text":[null],"key":["#780a0c7cc04234a4a977af8ac781aa8d"]}');
INSERT INTO "journal_edits" VALUES(12,1,'rule_changes','insert','[[2,2]]',NULL);
INSERT INTO "journal_edits" VALUES(13,1,'pools','insert','[[2,2]]',NULL);
INSERT INTO "journal_edits" VALUES(13,2,'rule_changes','insert','[[3,3]]',NULL);
INSERT INTO "journal_edits" VALUES(14,1,'players','insert','[[7,12]]',NULL);
INSERT INTO "journal_edits" VALUES(14,2,'spellings','insert','[[7,15]]',NULL);
INSERT INTO "journal_edits" VALUES(14,3,'events','insert','[[1,1]]',NULL);
INSERT INTO "journal_edits" VALUES(14,4,'entrants','insert','[[1,9]]',NULL);
INSERT INTO "journal_edits" VALUES(14,5,'sources','insert','[[2,2]]',NULL);
INSERT INTO "journal_edits" VALUES(14,6,'source_days','insert','[[5,6]]',NULL);
INSERT INTO "journal_edits" VALUES(14,7,'imports','insert','[[2,2]]',NULL);
INSERT INTO "journal_edits" VALUES(14,8,'games','insert','[[9,28]]',NULL);
INSERT INTO "journal_edits" VALUES(14,9,'openings','insert','[[2,10]]',NULL);
INSERT INTO "journal_edits" VALUES(15,1,'pools','insert','[[3,3]]',NULL);
INSERT INTO "journal_edits" VALUES(15,2,'rule_changes','insert','[[4,4]]',NULL);
INSERT INTO "journal_edits" VALUES(16,1,'imports','insert','[[3,3]]',NULL);
INSERT INTO "journal_edits" VALUES(16,2,'games','insert','[[29,29]]',NULL);
INSERT INTO "journal_edits" VALUES(18,1,'games','update','[[3,3]]','{"void":[false]}');
CREATE TABLE links (
	"key" TEXT NOT NULL, 
	officer TEXT, 
	entry INTEGER, 
	CONSTRAINT pk_links PRIMARY KEY ("key")
);
INSERT INTO "links" VALUES('16621e2068c40f82dc475479085f6c74850daccb7b2efbdd12b00366fb65153a','Mei Tan',17);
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
INSERT INTO "list_moves" VALUES(1,'2026-04-01',1,6,-990,1);
INSERT INTO "list_moves" VALUES(1,'2026-04-01',2,6,1885,1);
INSERT INTO "list_moves" VALUES(1,'2026-04-01',5,6,-22,0);
INSERT INTO "list_moves" VALUES(1,'2026-04-01',6,6,115,0);
INSERT INTO "list_moves" VALUES(1,'2026-04-01',1,18,-210,1);
INSERT INTO "list_moves" VALUES(1,'2026-04-01',5,18,421,1);
CREATE TABLE openings (
	id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	import_id INTEGER, 
	rating INTEGER, 
	games INTEGER, 
	peak INTEGER, 
	CONSTRAINT pk_openings PRIMARY KEY (id), 
	CONSTRAINT fk_openings_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id), 
	CONSTRAINT fk_openings_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_openings_source_id FOREIGN KEY(import_id) REFERENCES imports (id)
);
INSERT INTO "openings" VALUES(1,1,1,NULL,188000,210,NULL);
INSERT INTO "openings" VALUES(2,2,1,2,187500,NULL,NULL);
INSERT INTO "openings" VALUES(3,2,9,2,165800,NULL,NULL);
INSERT INTO "openings" VALUES(4,2,10,2,156300,NULL,NULL);
INSERT INTO "openings" VALUES(5,2,2,2,176500,NULL,NULL);
INSERT INTO "openings" VALUES(6,2,7,2,174200,NULL,NULL);
INSERT INTO "openings" VALUES(7,2,4,2,154900,NULL,NULL);
INSERT INTO "openings" VALUES(8,2,11,2,147700,NULL,NULL);
INSERT INTO "openings" VALUES(9,2,8,2,166000,NULL,NULL);
INSERT INTO "openings" VALUES(10,2,12,2,144900,NULL,NULL);
CREATE TABLE outside_ids (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	scheme TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_outside_ids PRIMARY KEY (id), 
	CONSTRAINT uq_outside_ids_scheme_value UNIQUE (scheme, value), 
	CONSTRAINT fk_outside_ids_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "outside_ids" VALUES(1,1,'fide','99000001');
CREATE TABLE periods (
	pool_id INTEGER NOT NULL, 
	period DATE NOT NULL, 
	games INTEGER NOT NULL, 
	players INTEGER NOT NULL, 
	CONSTRAINT pk_periods PRIMARY KEY (pool_id, period)
);
INSERT INTO "periods" VALUES(1,'2026-04-01',3,5);
INSERT INTO "periods" VALUES(1,'2026-05-01',1,3);
INSERT INTO "periods" VALUES(2,'2026-11-01',16,9);
INSERT INTO "periods" VALUES(3,'2026-05-01',1,4);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	born INTEGER, 
	born_after INTEGER, 
	guest BOOLEAN NOT NULL, 
	anonymised BOOLEAN NOT NULL, 
	merged_into INTEGER, 
	added_on DATE, 
	joined DATE, 
	left_on DATE, 
	guest_since DATE, 
	public_name TEXT, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT fk_players_merged_into FOREIGN KEY(merged_into) REFERENCES players (id)
);
INSERT INTO "players" VALUES(1,'Ada Lind',1984,NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(2,'Ben Okoro',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(3,'Jon Smith',NULL,NULL,0,0,5,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(4,'Mei Tan',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(5,'John Smith',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(6,'Former player 6',NULL,NULL,0,1,NULL,NULL,NULL,'2027-01-04',NULL,NULL);
INSERT INTO "players" VALUES(7,'Ruiz, Carmen',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(8,'Holm, Freya',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(9,'Haddad, Omar',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(10,'Byrne, Isaac',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(11,'Sato, Hana',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(12,'Orlova, Katya',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE pools (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	calendar VARCHAR(20) NOT NULL, 
	CONSTRAINT pk_pools PRIMARY KEY (id)
);
INSERT INTO "pools" VALUES(1,'standard','monthly');
INSERT INTO "pools" VALUES(2,'rapid','monthly');
INSERT INTO "pools" VALUES(3,'doubles','monthly');
CREATE TABLE proposals (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	pool INTEGER NOT NULL, 
	day DATE NOT NULL, 
	sides TEXT NOT NULL, 
	outcome VARCHAR(20) NOT NULL, 
	score TEXT, 
	game INTEGER, 
	number INTEGER, 
	last_game INTEGER NOT NULL, 
	sender TEXT NOT NULL, 
	token TEXT NOT NULL, 
	verdict VARCHAR(20) NOT NULL, 
	CONSTRAINT pk_proposals PRIMARY KEY (id)
);
INSERT INTO "proposals" VALUES(1,'2027-01-04 18:12:55.000000',1,'2027-01-04','[[1],[2]]','1/2-1/2',NULL,NULL,1,29,'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855','eee00d2212e1c18071bf2e6826d7fa51913461bbfcc373a1ab48d63bbb90b394','waiting');
CREATE TABLE publications (
	id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	period DATE NOT NULL, 
	last_day DATE NOT NULL, 
	revision INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	applies_from DATE, 
	CONSTRAINT pk_publications PRIMARY KEY (id), 
	CONSTRAINT uq_publications_pool_id_period_revision UNIQUE (pool_id, period, revision), 
	CONSTRAINT fk_publications_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id), 
	CONSTRAINT fk_publications_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id)
);
INSERT INTO "publications" VALUES(1,1,'2026-04-01','2026-04-30',1,5,NULL);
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
	CONSTRAINT fk_published_ratings_publication_id FOREIGN KEY(publication_id) REFERENCES publications (id), 
	CONSTRAINT fk_published_ratings_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "published_ratings" VALUES(1,1,1,1,188402,402,212,2,2000,0);
INSERT INTO "published_ratings" VALUES(2,1,2,2,151619,1619,2,2,4000,1);
INSERT INTO "published_ratings" VALUES(3,1,3,3,150000,0,1,1,4000,1);
INSERT INTO "published_ratings" VALUES(4,1,4,3,150000,0,1,1,4000,1);
INSERT INTO "published_ratings" VALUES(5,1,5,5,149601,-399,1,1,4000,1);
INSERT INTO "published_ratings" VALUES(6,1,6,6,147977,-2023,1,1,4000,1);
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
INSERT INTO "ratings" VALUES(1,1,'2026-05-01',185102,-2100,212,1,188000,1,1,0,'2026-05-08',188000,NULL);
INSERT INTO "ratings" VALUES(1,2,'2026-05-01',155604,2100,3,1,155604,0,1,2,'2026-05-08',150000,NULL);
INSERT INTO "ratings" VALUES(1,4,'2026-05-01',150500,500,1,0,150500,0,1,0,'2026-04-03',150000,NULL);
INSERT INTO "ratings" VALUES(1,5,'2026-04-01',150000,0,1,1,150000,0,1,0,'2026-04-03',150000,NULL);
INSERT INTO "ratings" VALUES(1,6,'2026-04-01',148092,-1908,1,1,150000,1,0,0,'2026-04-10',150000,NULL);
INSERT INTO "ratings" VALUES(2,1,'2026-11-01',188400,900,34,4,188400,0,1,3,'2026-11-15',187500,'[[[24322,187500]],[],true]');
INSERT INTO "ratings" VALUES(2,2,'2026-11-01',176200,-300,34,4,176500,1,1,2,'2026-11-15',176500,'[[[24322,176500]],[],true]');
INSERT INTO "ratings" VALUES(2,4,'2026-11-01',155700,800,33,3,155700,1,1,1,'2026-11-15',154900,'[[[24322,154900]],[],true]');
INSERT INTO "ratings" VALUES(2,7,'2026-11-01',176100,1900,34,4,176100,0,1,3,'2026-11-15',174200,'[[[24322,174200]],[],true]');
INSERT INTO "ratings" VALUES(2,8,'2026-11-01',163400,-2600,34,4,166000,3,0,1,'2026-11-15',166000,'[[[24322,166000]],[],true]');
INSERT INTO "ratings" VALUES(2,9,'2026-11-01',165100,-700,34,4,165800,2,1,1,'2026-11-15',165800,'[[[24322,165800]],[],true]');
INSERT INTO "ratings" VALUES(2,10,'2026-11-01',154500,-1800,33,3,156300,2,1,0,'2026-11-15',156300,'[[[24322,156300]],[],true]');
INSERT INTO "ratings" VALUES(2,11,'2026-11-01',148300,600,33,3,148300,2,0,1,'2026-11-15',147700,'[[[24322,147700]],[],true]');
INSERT INTO "ratings" VALUES(2,12,'2026-11-01',145900,1000,33,3,145900,1,2,0,'2026-11-15',144900,'[[[24322,144900]],[],true]');
INSERT INTO "ratings" VALUES(3,1,'2026-05-01',152000,2000,1,1,152000,0,0,1,'2026-05-15',150000,NULL);
INSERT INTO "ratings" VALUES(3,2,'2026-05-01',152000,2000,1,1,152000,0,0,1,'2026-05-15',150000,NULL);
INSERT INTO "ratings" VALUES(3,4,'2026-05-01',148000,-2000,1,1,150000,1,0,0,'2026-05-15',150000,NULL);
INSERT INTO "ratings" VALUES(3,5,'2026-05-01',148000,-2000,1,1,150000,1,0,0,'2026-05-15',150000,NULL);
CREATE TABLE repricings (
	pool_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	day DATE NOT NULL, 
	kind VARCHAR(20) NOT NULL, 
	game_id INTEGER, 
	delta INTEGER NOT NULL, 
	own BOOLEAN NOT NULL, 
	CONSTRAINT pk_repricings PRIMARY KEY (pool_id, player_id, entry_id, position), 
	CONSTRAINT fk_repricings_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id)
);
INSERT INTO "repricings" VALUES(1,1,6,0,'2026-04-03','game',1,-1000,1);
INSERT INTO "repricings" VALUES(1,1,6,3,'2026-04-10','game',3,10,1);
INSERT INTO "repricings" VALUES(1,1,6,6,'2026-05-08','game',7,34,1);
INSERT INTO "repricings" VALUES(1,2,6,1,'2026-04-03','game',1,2000,1);
INSERT INTO "repricings" VALUES(1,2,6,4,'2026-04-10','game',4,-115,1);
INSERT INTO "repricings" VALUES(1,2,6,7,'2026-05-08','game',7,-67,1);
INSERT INTO "repricings" VALUES(1,5,6,2,'2026-04-10','game',3,-22,0);
INSERT INTO "repricings" VALUES(1,6,6,5,'2026-04-10','game',4,115,0);
INSERT INTO "repricings" VALUES(1,1,9,0,'2026-05-08','game',7,1751,1);
INSERT INTO "repricings" VALUES(1,2,9,1,'2026-05-08','game',7,-3503,1);
INSERT INTO "repricings" VALUES(1,1,10,0,'2026-05-08','game',7,-1751,1);
INSERT INTO "repricings" VALUES(1,2,10,1,'2026-05-08','game',7,3503,1);
INSERT INTO "repricings" VALUES(1,1,12,0,'2026-05-08','game',7,-351,1);
INSERT INTO "repricings" VALUES(1,2,12,1,'2026-05-08','game',7,-1401,1);
INSERT INTO "repricings" VALUES(1,1,18,0,'2026-05-08','game',7,4,1);
INSERT INTO "repricings" VALUES(1,1,18,3,'2026-04-10','game',3,-210,1);
INSERT INTO "repricings" VALUES(1,1,18,4,'2026-05-31','shift',NULL,-4,1);
INSERT INTO "repricings" VALUES(1,2,18,1,'2026-05-08','game',7,-4,0);
INSERT INTO "repricings" VALUES(1,2,18,5,'2026-05-31','shift',NULL,4,0);
INSERT INTO "repricings" VALUES(1,5,18,2,'2026-04-10','game',3,421,1);
CREATE TABLE rule_changes (
	id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	starts DATE, 
	settings TEXT NOT NULL, 
	CONSTRAINT pk_rule_changes PRIMARY KEY (id), 
	CONSTRAINT fk_rule_changes_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id)
);
INSERT INTO "rule_changes" VALUES(1,1,NULL,'{"base":"elo","start":1500,"expected":"curve","cap":false,"white_advantage":0,"floor":false,"update":"game","round_to":0.01,"round_each":"game","rounding":"half-away","provisional_under":30,"score":"result","k":[{"k":40,"games_under":30},{"k":10,"peak_from":2400},{"k":20}]}');
INSERT INTO "rule_changes" VALUES(2,1,'2026-05-01','{"base":"elo","start":1500,"expected":"curve","cap":false,"white_advantage":0,"floor":false,"update":"period","round_to":1,"round_each":"period","rounding":"half-away","provisional_under":30,"score":"result","k":[{"k":24}]}');
INSERT INTO "rule_changes" VALUES(3,2,NULL,'{"base":"fide","start":false,"expected":"fide-table","cap":400,"white_advantage":0,"floor":1400,"update":"period","round_to":1,"round_each":"period","rounding":"half-away","provisional_under":30,"score":"result","k":[{"k":10,"peak_from":2400},{"k":40,"peak_under":2300,"age_up_to":18},{"k":40,"games_under":30},{"k":20}]}');
INSERT INTO "rule_changes" VALUES(4,3,NULL,'{"base":"elo","start":1500,"expected":"curve","cap":false,"white_advantage":0,"floor":false,"update":"game","round_to":0.01,"round_each":"game","rounding":"half-away","provisional_under":30,"score":"result","k":[{"k":40,"games_under":30},{"k":10,"peak_from":2400},{"k":20}]}');
CREATE TABLE seats (
	game_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	spelling_id INTEGER, 
	CONSTRAINT pk_seats PRIMARY KEY (game_id, player_id), 
	CONSTRAINT fk_seats_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "seats" VALUES(29,2,2);
INSERT INTO "seats" VALUES(29,5,5);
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
	listed_games INTEGER, 
	CONSTRAINT pk_shifts PRIMARY KEY (pool_id, period, position)
);
INSERT INTO "shifts" VALUES(1,'2026-05-01',0,4,'2026-05-01','adjustment',1,150000,150500,1,NULL);
INSERT INTO "shifts" VALUES(1,'2026-05-01',1,1,'2026-05-31','rounding',212,185104,185102,NULL,NULL);
INSERT INTO "shifts" VALUES(1,'2026-05-01',2,2,'2026-05-31','rounding',3,155602,155604,NULL,NULL);
INSERT INTO "shifts" VALUES(2,'2026-11-01',0,1,'2026-11-30','rounding',34,188440,188400,NULL,NULL);
INSERT INTO "shifts" VALUES(2,'2026-11-01',1,2,'2026-11-30','rounding',34,176240,176200,NULL,NULL);
INSERT INTO "shifts" VALUES(2,'2026-11-01',2,4,'2026-11-30','rounding',33,155740,155700,NULL,NULL);
INSERT INTO "shifts" VALUES(2,'2026-11-01',3,7,'2026-11-30','rounding',34,176140,176100,NULL,NULL);
INSERT INTO "shifts" VALUES(2,'2026-11-01',4,8,'2026-11-30','rounding',34,163440,163400,NULL,NULL);
INSERT INTO "shifts" VALUES(2,'2026-11-01',5,9,'2026-11-30','rounding',34,165120,165100,NULL,NULL);
INSERT INTO "shifts" VALUES(2,'2026-11-01',6,10,'2026-11-30','rounding',33,154540,154500,NULL,NULL);
INSERT INTO "shifts" VALUES(2,'2026-11-01',7,11,'2026-11-30','rounding',33,148260,148300,NULL,NULL);
INSERT INTO "shifts" VALUES(2,'2026-11-01',8,12,'2026-11-30','rounding',33,145880,145900,NULL,NULL);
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
INSERT INTO "snapshots" VALUES(1,'2026-04-01',1,187202,-798,211,1,188000,0,1,0,'2026-04-03',188000,NULL);
INSERT INTO "snapshots" VALUES(1,'2026-04-01',2,153504,3504,2,2,153504,0,1,1,'2026-04-10',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2026-04-01',4,150000,0,1,1,150000,0,1,0,'2026-04-03',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2026-04-01',5,150000,0,1,1,150000,0,1,0,'2026-04-03',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2026-04-01',6,148092,-1908,1,1,150000,1,0,0,'2026-04-10',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2026-05-01',1,185102,-2100,212,1,188000,1,1,0,'2026-05-08',188000,NULL);
INSERT INTO "snapshots" VALUES(1,'2026-05-01',2,155604,2100,3,1,155604,0,1,2,'2026-05-08',150000,NULL);
INSERT INTO "snapshots" VALUES(1,'2026-05-01',4,150500,500,1,0,150500,0,1,0,'2026-04-03',150000,NULL);
INSERT INTO "snapshots" VALUES(2,'2026-11-01',1,188400,900,34,4,188400,0,1,3,'2026-11-15',187500,'[[[24322,187500]],[],true]');
INSERT INTO "snapshots" VALUES(2,'2026-11-01',2,176200,-300,34,4,176500,1,1,2,'2026-11-15',176500,'[[[24322,176500]],[],true]');
INSERT INTO "snapshots" VALUES(2,'2026-11-01',4,155700,800,33,3,155700,1,1,1,'2026-11-15',154900,'[[[24322,154900]],[],true]');
INSERT INTO "snapshots" VALUES(2,'2026-11-01',7,176100,1900,34,4,176100,0,1,3,'2026-11-15',174200,'[[[24322,174200]],[],true]');
INSERT INTO "snapshots" VALUES(2,'2026-11-01',8,163400,-2600,34,4,166000,3,0,1,'2026-11-15',166000,'[[[24322,166000]],[],true]');
INSERT INTO "snapshots" VALUES(2,'2026-11-01',9,165100,-700,34,4,165800,2,1,1,'2026-11-15',165800,'[[[24322,165800]],[],true]');
INSERT INTO "snapshots" VALUES(2,'2026-11-01',10,154500,-1800,33,3,156300,2,1,0,'2026-11-15',156300,'[[[24322,156300]],[],true]');
INSERT INTO "snapshots" VALUES(2,'2026-11-01',11,148300,600,33,3,148300,2,0,1,'2026-11-15',147700,'[[[24322,147700]],[],true]');
INSERT INTO "snapshots" VALUES(2,'2026-11-01',12,145900,1000,33,3,145900,1,2,0,'2026-11-15',144900,'[[[24322,144900]],[],true]');
INSERT INTO "snapshots" VALUES(3,'2026-05-01',1,152000,2000,1,1,152000,0,0,1,'2026-05-15',150000,NULL);
INSERT INTO "snapshots" VALUES(3,'2026-05-01',2,152000,2000,1,1,152000,0,0,1,'2026-05-15',150000,NULL);
INSERT INTO "snapshots" VALUES(3,'2026-05-01',4,148000,-2000,1,1,150000,1,0,0,'2026-05-15',150000,NULL);
INSERT INTO "snapshots" VALUES(3,'2026-05-01',5,148000,-2000,1,1,150000,1,0,0,'2026-05-15',150000,NULL);
CREATE TABLE source_days (
	id INTEGER NOT NULL, 
	source_id INTEGER NOT NULL, 
	day DATE, 
	state VARCHAR(20) NOT NULL, 
	size INTEGER NOT NULL, 
	games TEXT NOT NULL, 
	rows TEXT NOT NULL, 
	CONSTRAINT pk_source_days PRIMARY KEY (id), 
	CONSTRAINT fk_source_days_source_id FOREIGN KEY(source_id) REFERENCES sources (id)
);
INSERT INTO "source_days" VALUES(1,1,'2026-04-03','listed',2,'[[1,2]]','{"white":[1,3],"black":[2,4],"outcome":["1-0","1/2-1/2"]}');
INSERT INTO "source_days" VALUES(2,1,'2026-04-10','listed',3,'[[3,5]]','{"white":[5,2,4],"black":[1,6,null],"outcome":["0-1","1-0","1-0 unrated"]}');
INSERT INTO "source_days" VALUES(3,1,'2026-05-08','listed',2,'[[6,7]]','{"white":[6,1],"black":[4,2],"outcome":["+/-","0-1"]}');
INSERT INTO "source_days" VALUES(4,1,NULL,'listed',1,'[[8,8]]','{"white":[1],"black":[4],"outcome":["*"]}');
INSERT INTO "source_days" VALUES(5,2,'2026-11-14','listed',10,'[[9,18]]','{"white":[1,12,9,14,15,2,10,15,4,14],"black":[11,2,4,10,null,1,9,11,12,null],"outcome":["1-0","0-1","1-0","0-1","bye","0-1","0-1","1/2-1/2","1/2-1/2","bye"],"coloured":[true,true,true,true,false,true,true,true,true,false],"round":[2212294583,2212294583,2212294583,2212294583,2212294583,450215437,450215437,450215437,450215437,450215437],"event":[3265096869,3265096869,3265096869,3265096869,3265096869,3265096869,3265096869,3265096869,3265096869,3265096869]}');
INSERT INTO "source_days" VALUES(6,2,'2026-11-15','listed',10,'[[19,28]]','{"white":[1,15,11,12,4,14,11,9,4,12],"black":[9,2,10,14,null,1,2,15,10,null],"outcome":["1/2-1/2","1/2-1/2","1-0","0-1","bye","0-1","0-1","1-0","1-0","bye"],"coloured":[true,true,true,true,false,true,true,true,true,false],"round":[1842515611,1842515611,1842515611,1842515611,1842515611,4088798008,4088798008,4088798008,4088798008,4088798008],"event":[3265096869,3265096869,3265096869,3265096869,3265096869,3265096869,3265096869,3265096869,3265096869,3265096869]}');
CREATE TABLE sources (
	id INTEGER NOT NULL, 
	pool_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	named BOOLEAN NOT NULL, 
	format TEXT NOT NULL, 
	undated BOOLEAN NOT NULL, 
	both_sides BOOLEAN, 
	has_rematches BOOLEAN NOT NULL, 
	entry_id INTEGER NOT NULL, 
	size INTEGER, 
	checksum TEXT, 
	notes TEXT, 
	CONSTRAINT pk_sources PRIMARY KEY (id), 
	CONSTRAINT fk_sources_pool_id FOREIGN KEY(pool_id) REFERENCES pools (id), 
	CONSTRAINT fk_sources_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id)
);
INSERT INTO "sources" VALUES(1,1,'results.csv',0,'table',0,NULL,0,4,NULL,NULL,'ade897a6');
INSERT INTO "sources" VALUES(2,2,'weekend-swiss.trf',0,'trf',0,NULL,0,14,NULL,NULL,NULL);
CREATE TABLE spellings (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	text TEXT, 
	"key" TEXT NOT NULL, 
	preferred BOOLEAN NOT NULL, 
	CONSTRAINT pk_spellings PRIMARY KEY (id), 
	CONSTRAINT fk_spellings_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "spellings" VALUES(1,1,'Ada Lind','adalind',0);
INSERT INTO "spellings" VALUES(2,2,'Ben Okoro','benokoro',0);
INSERT INTO "spellings" VALUES(3,5,'Jon Smith','jonsmith',0);
INSERT INTO "spellings" VALUES(4,4,'Mei Tan','meitan',0);
INSERT INTO "spellings" VALUES(5,5,'John Smith','johnsmith',0);
INSERT INTO "spellings" VALUES(6,6,NULL,'#780a0c7cc04234a4a977af8ac781aa8d',0);
INSERT INTO "spellings" VALUES(7,1,'Lind, Ada','adalind',0);
INSERT INTO "spellings" VALUES(8,2,'Okoro, Ben','benokoro',0);
INSERT INTO "spellings" VALUES(9,7,'Ruiz, Carmen','carmenruiz',0);
INSERT INTO "spellings" VALUES(10,8,'Holm, Freya','freyaholm',0);
INSERT INTO "spellings" VALUES(11,9,'Haddad, Omar','omarhaddad',0);
INSERT INTO "spellings" VALUES(12,10,'Byrne, Isaac','isaacbyrne',0);
INSERT INTO "spellings" VALUES(13,4,'Tan, Mei','meitan',0);
INSERT INTO "spellings" VALUES(14,11,'Sato, Hana','hanasato',0);
INSERT INTO "spellings" VALUES(15,12,'Orlova, Katya','katyaorlova',0);
CREATE INDEX ix_journal_token ON journal (token);
CREATE INDEX ix_players_merged_into ON players (merged_into);
CREATE INDEX ix_players_name ON players (name);
CREATE INDEX ix_proposals_day ON proposals (day);
CREATE INDEX ix_proposals_verdict ON proposals (verdict);
CREATE INDEX ix_proposals_token ON proposals (token);
CREATE INDEX ix_shifts_player_id ON shifts (player_id);
CREATE INDEX ix_ratings_pool_id_rating ON ratings (pool_id, rating);
CREATE INDEX ix_group_members_player_id ON group_members (player_id);
CREATE INDEX ix_spellings_player_id ON spellings (player_id);
CREATE INDEX ix_spellings_key ON spellings ("key");
CREATE INDEX ix_outside_ids_player_id ON outside_ids (player_id);
CREATE INDEX ix_adjustments_player_id ON adjustments (player_id);
CREATE INDEX ix_entrants_player_id ON entrants (player_id);
CREATE INDEX ix_published_ratings_publication_id ON published_ratings (publication_id);
CREATE INDEX ix_published_ratings_player_id ON published_ratings (player_id);
CREATE INDEX ix_openings_player_id ON openings (player_id);
CREATE INDEX ix_games_pending ON games (pool_id, outcome) WHERE outcome = '*';
CREATE INDEX ix_games_black_id ON games (black_id);
CREATE INDEX ix_games_pool_id_played_on ON games (pool_id, played_on);
CREATE INDEX ix_games_white_id ON games (white_id);
CREATE INDEX ix_games_event_id ON games (event_id) WHERE event_id IS NOT NULL;
CREATE INDEX ix_seats_player_id ON seats (player_id);
CREATE INDEX ix_snapshots_player_id_pool_id_period ON snapshots (player_id, pool_id, period);
COMMIT;

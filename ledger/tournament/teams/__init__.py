"""Team events: games make matches, and matches are ranked as the games of players are."""

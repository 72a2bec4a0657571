"""The database: models, connections, bulk transfer and upgrades."""

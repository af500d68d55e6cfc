"""A typed client for Memos. Import the generation your server speaks, such as `memos_client.v0_31`."""

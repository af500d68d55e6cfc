"""One interface to Memos, whatever its release. The only user of the generated clients."""

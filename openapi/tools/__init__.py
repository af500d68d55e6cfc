"""What codegen.sh runs: the overlay, the generator, and the report on a new release."""

"""Keys and signatures as other tools write them. A format is told by its markers, never tried."""

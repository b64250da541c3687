"""Standard cells: a library, a netlist of its cells, and what that netlist costs and does."""

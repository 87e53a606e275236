"""How much work a layout is: 3BV, openings, islands and ZiNi."""

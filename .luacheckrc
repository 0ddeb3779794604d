std = "lua54"
max_line_length = 100
self = false -- a behaviour's methods need not use self
exclude_files = { "build" }

-- Definitions declare functions without bodies.
files["lua/definitions"] = { unused = false }

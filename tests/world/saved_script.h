/* A behaviour with every kind of state. The files saves/format-N.bin hold its selves, so it must
 * not change. */
#ifndef TESTS_SAVED_SCRIPT_H
#define TESTS_SAVED_SCRIPT_H

static const char saved_script[] =
    "local aimkit = require 'aimkit'\n"
    "local Part = {params = {by = 1}}\n"
    "function Part:aim(shot) self.n = (self.n or 0) + self.by shot:rotate(self.n % 3) end\n"
    "function Part:ended(outcome) self.n = self.n + outcome.gap end\n"
    "local B = {params = {rate = 0.5}}\n"
    "function B:init() self.eye = aimkit.tracker() self.notes = {text = 'a\\0b', [1.5] = true} "
    "self.notes.again = self.notes end\n"
    "function B:aim(shot)\n"
    "  self.eye:observe(shot.now, shot.target.position) self.last = shot.from\n"
    "  shot:guess():offset(self.eye.velocity / 99):spread(1):run(Part, {by = 2})\n"
    "  if not shot:claim(1) then shot:accuracy(self.rate) end\n"
    "  print(shot.total, self.rate, #self.notes.again.text, self.notes[1.5], self.last.y, "
    "shot.game.level, shot.target.health, shot.shooter.rage)\n"
    "end\n"
    "return B";

#endif

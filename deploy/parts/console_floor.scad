// Closes the console, and holds its cable and its terminal strip.

include <shared.scadh>

linear_extrude(console_wall) difference() {
  rounded(console_size, 6);
  for (corner = console_screws) translate(console_screw(corner)) circle(d = 3 + clearance);
}
translate([each console_cable_at, console_wall - cut]) rotate(90) cable_jaw(pilot_hole);

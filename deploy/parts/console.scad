// The box for three buttons and three lights. console_floor.scad closes it.
// It is drawn as it prints: upside down, with its face on the bed. It needs no supports.

include <shared.scadh>

// Measure your buttons. Some 100 mm domes take an 88 mm hole, and some small buttons 28 or 30 mm.
hold_hole = 24;
roll_hole = 24;
undo_hole = 24;
led_diameter = 5;
label_depth = 0.6;
face = 4;

// Each button's name, its place as the player sees it, its hole, and its label's size and drop.
buttons = [
  ["HOLD", [34, 8], hold_hole, 11, 62],
  ["ROLL", [-52, -16], roll_hole, 9, 39],
  ["UNDO", [-66, 46], undo_hole, 5, 21],
];
light_places = [for (x = [-42, -32, -22]) [x, 54]];

module face_holes() {
  for (button = buttons) translate(button[1]) circle(d = button[2] + clearance);
  for (place = light_places) translate(place) circle(d = led_diameter + clearance / 2);
}

module labels() for (button = buttons) translate(button[1] - [0, button[4]]) {
  text(button[0], button[3], "Liberation Sans:style=Bold", halign = "center", valign = "center", $fn = 8);
}

module console() {
  size = console_size;
  mirror([1, 0, 0]) difference() {
    union() {
      linear_extrude(face) rounded(size, 6);
      linear_extrude(size[2]) {
        difference() {
          rounded(size, 6);
          offset(-console_wall) rounded(size, 6);
        }
        for (corner = console_screws) translate(console_screw(corner)) circle(d = 9);
        // This wall takes a slap on HOLD down to the floor. The leads go round its end.
        translate([-19, 1 - size[1] / 2]) square([console_wall, size[1] - 40]);
      }
    }
    translate([0, 0, -cut]) linear_extrude(face + 2 * cut) face_holes();
    translate([0, 0, -cut]) linear_extrude(label_depth) labels();
    translate([0, 0, size[2] - 12]) linear_extrude(13) {
      for (corner = console_screws) translate(console_screw(corner)) circle(d = pilot_hole);
    }
    notch = [cable_diameter + 1, 3 * console_wall, cable_clamp[2] + cable_diameter];
    translate([console_cable_at[0] - notch[0] / 2, size[1] / 2 - 2 * console_wall, size[2] - notch[2] + cut]) {
      cube(notch);
    }
  }
}

console();

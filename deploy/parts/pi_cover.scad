// Keeps drinks and fingers off the Pi. Air comes in by the low slots, and leaves by the high ones.
// It is drawn as it prints: upside down, with its roof on the bed. It needs no supports.

include <shared.scadh>

eave = 3;
slot = [3, 26];
slot_heights = [22, 96];
ribbon_height = 122; // Above the Pi's USB sockets.
power_cable_at = 20;

module through_the_sides() rotate([90, 0, 0]) linear_extrude(2 * cover_size[1], center = true) children();

// The children are a shape across y and z, which is cut into the front (1) or back (-1) wall.
module through_the_end(end) translate([end * cover_size[0] / 2, 0, 0]) rotate([90, 0, 90]) {
  linear_extrude(3 * cover_wall, center = true) children();
}

module notch(at, size) translate([at - size[0] / 2, -1]) square([size[0], size[1] + 1]);

// As it stands on the base.
module pi_cover() difference() {
  union() {
    linear_extrude(cover_size[2]) difference() {
      rounded(cover_size, 4);
      offset(-cover_wall) rounded(cover_size, 4);
    }
    translate([0, 0, cover_size[2] - cover_wall]) linear_extrude(cover_wall) {
      offset(eave) rounded(cover_size, 4);
    }
  }
  through_the_sides() {
    for (x = [-49:7:49], z = slot_heights) translate([x - slot[0] / 2, z]) square(slot);
    for (screw = cover_screws) translate([screw[0], cover_screw_height]) circle(d = 3 + clearance);
  }
  through_the_end(1) {
    // The ribbon slides up this slit, which the base's web and upright then fill.
    notch(0, [5, ribbon_height]);
    translate([0, ribbon_height]) square([19, 3], center = true);
  }
  through_the_end(-1) {
    notch(base_cable_at[1], [cable_diameter + 1, cable_clamp[2] + cable_diameter]);
    notch(power_cable_at, [6, 7]);
  }
}

translate([0, 0, cover_size[2]]) rotate([180, 0, 0]) pi_cover();

// Holds the rod, with a Pi 4 or 5 upright behind it, so that a 50 cm ribbon reaches the camera.
// The mat is towards +x, and the front edge is a length of the fence. The long foot and the cover
// outweigh the camera. It prints as it stands, with no supports.

include <fence.scadh>

socket_height = 60;

// Both Pis have these holes, 3.5 mm in from the edges at the SD card's end.
pi_holes = [49, 58];
pi_pilot_hole = 2.2; // For M2.5 screws, which cut their own thread.
pi_height = 34; // Of the lower holes. It leaves room to pull the SD card out, downwards.
standoff_length = 5;
upright = [5, 62];
upright_at = -rod_diameter / 2 - 20;

pi_posts = [for (y = [-1, 1], z = [0, pi_holes[1]]) [y * pi_holes[0] / 2, pi_height + z]];

module at_pi_posts() {
  for (post = pi_posts) translate([upright_at, post[0], post[1]]) rotate([0, -90, 0]) children();
}

module at_cover_screws() for (screw = cover_screws) {
  translate([cover_at + screw[0], screw[1] * (cover_size[1] / 2 - cover_wall - clearance), foot[2]]) {
    rotate(90 * screw[1]) children();
  }
}

module base() {
  front = fence_at - fence_wall + 1;
  difference() {
    union() {
      fence(0);
      // The foot leaves room for the dovetails at its front corners.
      linear_extrude(foot[2]) {
        depth = foot[0] - joint[0] + 1;
        translate([fence_at - foot[0] + depth / 2, 0]) rounded([depth, foot[1] - 4], 2);
        translate([0, -foot[1] / 2 + joint[1]]) square([front, foot[1] - 2 * joint[1]]);
      }
      rotate(90) clamp_body(socket_height);
      translate([upright_at - upright[0], -upright[1] / 2, 0]) {
        cube([upright[0], upright[1], pi_height + pi_holes[1] + 6]);
      }
      // A web braces the socket and the upright against each other.
      translate([upright_at - 1, -2, 0]) cube([-upright_at, 4, socket_height - 25]);
      at_pi_posts() translate([0, 0, 1]) cylinder(d1 = 11, d2 = 5.5, h = upright[0] + standoff_length - 1);
      at_cover_screws() translate([-10, -5, -1]) cube([10, 10, cover_screw_height + 6]);
      translate([each base_cable_at, foot[2] - cut]) cable_jaw(pilot_hole);
    }
    rotate(90) clamp_holes(foot[2] + 1, socket_height, socket_height - 10);
    at_pi_posts() translate([0, 0, 1.5]) cylinder(d = pi_pilot_hole, h = upright[0] + standoff_length);
    at_cover_screws() translate([1, 0, cover_screw_height]) rotate([0, -90, 0]) cylinder(d = pilot_hole, h = 12);
  }
}

base();

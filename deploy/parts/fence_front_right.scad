// The fence's corner in front of the mat, on the right.

include <fence.scadh>

fence(2);

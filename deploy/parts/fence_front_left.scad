// The fence's corner in front of the mat, on the left.

include <fence.scadh>

fence(4);

/* Statuses in words. */
#include "aimkit.h"

const char *aim_status_text(aim_status status) {
    switch (status) {
    case AIM_OK:
        return "ok";
    case AIM_OUTRUN:
        return "the target outruns the shot";
    case AIM_OUT_OF_RANGE:
        return "the target is out of range";
    case AIM_EXPIRES:
        return "the shot expires before it arrives";
    case AIM_UNDECIDED:
        return "the solver reached its bound on work";
    case AIM_TOO_CLOSE:
        return "the target is too close to miss by that gap";
    case AIM_NOT_GUARANTEED:
        return "the miss is not guaranteed";
    case AIM_RATE_OUT_OF_REACH:
        return "the hit rate is out of reach";
    case AIM_SCRIPT_ERROR:
        return "the behaviour failed";
    case AIM_CANNOT_BEAR:
        return "the turret cannot line up on the target";
    case AIM_BAD_HANDLE:
        return "a null or stale handle";
    case AIM_BAD_ARGUMENT:
        return "a bad argument";
    case AIM_UNSUPPORTED:
        return "an unsupported weapon";
    case AIM_TIME_BACKWARDS:
        return "time ran backwards";
    case AIM_NOT_OBSERVED:
        return "the target has not been observed";
    case AIM_NO_MEMORY:
        return "not enough memory";
    case AIM_BUSY:
        return "called from one of the world's own callbacks";
    case AIM_BAD_SAVE:
        return "the state cannot be saved or restored";
    case AIM_CANNOT_RECORD:
        return "the recording cannot be written";
    }
    return "an unknown status";
}

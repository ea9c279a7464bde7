package pipeline

import "ehlab/pipeline/internal/judges/check"

// ErrNotChecked is wrapped by a *PassError that is no complaint: the allocation checker gave up, and
// the verifiers before it found nothing. The function compiles with the checks off.
var ErrNotChecked = check.ErrGaveUp

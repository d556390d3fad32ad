package doctor

// Status is how a check came out.
type Status string

// A warning is a part that is off while Pharos stays useful. A failure keeps it from its main job.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Failure Status = "failure"
)

// Finding is one line of `pharos doctor`. Remedy is the next step, for anything but OK.
type Finding struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Remedy string `json:"remedy,omitempty"`
}

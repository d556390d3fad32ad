package notify

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/pharos-desktop/pharos/backend/problem"
)

// On Windows and macOS, buttons need the Wails runtime, which only a window program has.
// These are the calls between the core and the beacon's program.
const (
	// CallShow takes a Message.
	CallShow = "notice.show"
	// CallWithdraw takes a token.
	CallWithdraw = "notice.withdraw"
	// CallCheck fails if notifications cannot be shown.
	CallCheck = "notice.check"
	// CallPressed goes to the core, with a Press.
	CallPressed = "notice.pressed"
)

// Press is a click on a notification or on one of its buttons.
type Press struct {
	Token  string `json:"token"`
	Action Action `json:"action"`
}

// ErrDenied means that the person has turned Pharos's notifications off in the system.
var ErrDenied = problem.New("notify.denied", "The system does not let Pharos show notifications. Allow them in System Settings, under Notifications.")

// fallbackPause keeps a run of failures from becoming a run of identical notices.
const fallbackPause = 10 * time.Second

type relay struct {
	ctx      context.Context
	close    context.CancelFunc
	beacon   func(ctx context.Context, method string, params, result any) error
	fallback func() error
	// keepsAll is true where the system withdraws nothing, so that putting a notification back would double it.
	keepsAll bool

	shown      map[string]bool
	fellBackAt time.Time
}

// Relay returns a Sender that goes through the beacon's program. Where that fails it calls fallback,
// which is given no text because the plain notices of these systems cannot hold any safely.
func Relay(beacon func(ctx context.Context, method string, params, result any) error, fallback func() error) Sender {
	r := &relay{beacon: beacon, fallback: fallback, keepsAll: runtime.GOOS == "windows", shown: map[string]bool{}}
	r.ctx, r.close = context.WithCancel(context.Background())
	return r
}

func (r *relay) call(method string, params any) error {
	ctx, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	err := r.beacon(ctx, method, params, nil)
	if err != nil && ctx.Err() != nil {
		return errStuck
	}
	return err
}

// Show leaves out updates, which these systems would announce as new.
func (r *relay) Show(message Message) error {
	if _, tried := r.shown[message.Token]; tried || message.Returned && r.keepsAll {
		return nil
	}
	err := r.call(CallShow, message)
	r.shown[message.Token] = err == nil
	if err == nil || errors.Is(err, ErrDenied) || r.ctx.Err() != nil || time.Since(r.fellBackAt) < fallbackPause {
		return err
	}
	r.fellBackAt = time.Now()
	return errors.Join(err, r.fallback())
}

func (r *relay) Withdraw(token string) {
	if r.shown[token] {
		// One that stays up is harmless: a late press is told that it is late.
		_ = r.call(CallWithdraw, token)
	}
	delete(r.shown, token)
}

func (r *relay) Check() (string, error) { return "the system's notifications", r.call(CallCheck, nil) }

func (r *relay) Close() { r.close() }

// Package scenes plays believable sessions in every state on a testbed's DSH, for the demo and for screenshots.
//
//	stage, err := scenes.Prepare(ctx, d) // before Pharos connects
//	err = stage.Play(ctx, 0)             // once it has
//
// An approval that is allowed really runs, so the commands here are make targets that only print.
package scenes

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/testbed"
)

//go:embed projects answers
var files embed.FS

// Scene is one session.
type Scene struct {
	Title string
	// State is where the session comes to rest.
	State attention.State

	project, prompt string
	steps           []testbed.Step
	// parked is a prompt that is left in the queue of a cancelled turn.
	parked string
}

// earlier scenes count as reviewed only because they are over before Pharos meets the host.
func (s Scene) earlier() bool {
	return s.State == attention.StateIdle || s.State == attention.StatePaused
}

// Stage is a DSH that is ready for the scenes.
type Stage struct {
	// Sessions gives the id of each scene played so far, by title.
	Sessions map[string]string

	dsh *testbed.DSH
}

// Prepare writes the projects, has the model answer unscripted prompts, and plays the scenes that
// must be over before Pharos connects.
func Prepare(ctx context.Context, d *testbed.DSH) (*Stage, error) {
	projects, err := fs.Sub(files, "projects")
	if err != nil {
		return nil, err
	}
	if err := os.CopyFS(d.Dir, projects); err != nil {
		return nil, err
	}
	d.Model.Default(Improvise)
	stage := &Stage{Sessions: map[string]string{}, dsh: d}
	for _, scene := range All() {
		if !scene.earlier() {
			continue
		}
		if err := stage.play(ctx, scene); err != nil {
			return nil, err
		}
		if err := stage.awaitRest(ctx, stage.Sessions[scene.Title]); err != nil {
			return nil, err
		}
	}
	return stage, nil
}

// Play starts the other scenes, with a pause before each.
func (s *Stage) Play(ctx context.Context, pause time.Duration) error {
	for _, scene := range slices.DeleteFunc(All(), Scene.earlier) {
		if err := sleep(ctx, pause); err != nil {
			return err
		}
		if err := s.play(ctx, scene); err != nil {
			return fmt.Errorf("%s: %w", scene.Title, err)
		}
	}
	return nil
}

func (s *Stage) play(ctx context.Context, scene Scene) error {
	session, err := s.dsh.CreateIn(ctx, filepath.Join(s.dsh.Dir, scene.project), scene.Title)
	if err != nil {
		return err
	}
	s.Sessions[scene.Title] = session
	if scene.State == attention.StatePlan {
		if _, err := s.dsh.Command(ctx, session, "/plan"); err != nil {
			return err
		}
	}
	if scene.parked != "" {
		return s.park(ctx, session, scene)
	}
	steps := scene.steps[:1:1]
	for _, step := range scene.steps[1:] {
		steps = append(steps, unlessInterrupted(step))
	}
	return s.dsh.Prompt(ctx, session, scene.prompt, steps...)
}

// unlessInterrupted keeps the rest of a cancelled turn's script from answering the person's next prompt.
func unlessInterrupted(step testbed.Step) testbed.Step {
	return func(r *testbed.Reply) {
		if r.Request.Result() == "" || question(r.Request) != "" {
			Improvise(r)
		} else {
			step(r)
		}
	}
}

func (s *Stage) park(ctx context.Context, session string, scene Scene) error {
	gate := testbed.NewGate()
	if err := s.dsh.Prompt(ctx, session, scene.prompt, testbed.Together(scene.steps[0], gate.Hold)); err != nil {
		return err
	}
	select {
	case <-gate.Reached():
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := s.dsh.Prompt(ctx, session, scene.parked); err != nil {
		return err
	}
	return s.dsh.Cancel(ctx, session)
}

func (s *Stage) awaitRest(ctx context.Context, session string) error {
	type row struct {
		SessionID      string
		Running, Blank bool
	}
	for {
		var list struct{ Items []row }
		if err := s.dsh.Call(ctx, "session.list", testbed.Args{}, &list); err != nil || slices.Contains(list.Items, row{SessionID: session}) {
			return err
		}
		if err := sleep(ctx, 50*time.Millisecond); err != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"ringi/internal/ui/scratch"
)

// A series is a scenario on its machine, with the best figures so far.
type series struct {
	scenario
	trial
	machine *scratch.Machine

	best   time.Duration
	peakMB float64
	err    error
}

// measure runs every series once a round, in a new order, so that a busy moment favours none.
func measure(all []*series, rounds int) {
	for round := range rounds {
		for _, i := range rand.Perm(len(all)) {
			// A series with fewer runs spreads them over all the rounds.
			if s := all[i]; s.err == nil && (s.runs == 0 || round*s.runs%rounds < s.runs) {
				s.time()
			}
		}
	}
}

func (s *series) time() {
	var took time.Duration
	if s.timed != nil {
		took, s.err = s.timed()
	} else {
		took, _, s.err = s.run(s.machine.Command(s.program, s.args...))
	}
	if s.best == 0 || took < s.best {
		s.best = took
	}
}

// measureMemory measures the greatest peak memory of three runs, through the peak program.
func (s *series) measureMemory(peak string) {
	for i := 0; i < 3 && s.err == nil && s.timed == nil; i++ {
		cmd := s.machine.Command(s.program, s.args...)
		cmd.Path, cmd.Args = peak, append([]string{peak}, cmd.Args...)
		var printed string
		if _, printed, s.err = s.run(cmd); s.err == nil {
			var size float64
			size, s.err = strconv.ParseFloat(strings.TrimSpace(printed), 64)
			s.peakMB = max(s.peakMB, size/1e6)
		}
	}
}

func (s *series) run(cmd *exec.Cmd) (took time.Duration, stderr string, err error) {
	if s.check == nil {
		return 0, "", errors.New("the trial has no check")
	}
	if s.before != nil {
		if err := s.before(); err != nil {
			return 0, "", err
		}
	}
	var reply, errOut strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(s.event), &reply, &errOut
	start := time.Now()
	err = cmd.Run()
	took = time.Since(start)
	if err != nil {
		return 0, "", fmt.Errorf("%w: %s", err, errOut.String())
	}
	return took, errOut.String(), s.check(reply.String())
}

// Bench times ringi's programs as whole processes, beside an empty Go program.
//
// Run it from the checkout, after `make build`. It exits 1 if a program did not do its job, or missed a limit.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"ringi/internal/host/plugin"
	"ringi/internal/ui/scratch"
)

func main() {
	only := flag.String("only", "", "run the scenarios whose names match this `regexp`")
	rounds := flag.Int("rounds", 300, "runs of each scenario")
	bin := flag.String("bin", "bin", "the `folder` of ringi's programs")
	limits := flag.Bool("limits", true, "judge the limits; without it, only that each program does its job")
	flag.Parse()
	if err := bench(*only, max(*rounds, 1), *bin, *limits); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func bench(only string, rounds int, bin string, limits bool) error {
	chosen, err := choose(scenarios(), only)
	if err != nil {
		return err
	}
	tools, err := filepath.Abs(filepath.Join(".cache", "bench"))
	if err != nil {
		return err
	}
	if err := plugin.Native().Compile(".", tools, "./scripts/bench/tools/..."); err != nil {
		return err
	}
	if bin, err = filepath.Abs(bin); err != nil {
		return err
	}

	var all []*series
	for i, sc := range append([]scenario{emptyProgram()}, chosen...) {
		if !limits {
			sc.target, sc.maxMB, sc.baselineTime, sc.baselinePlus = 0, 0, 0, 0
		}
		s := &series{scenario: sc}
		if s.machine, err = scratch.New(bin, os.Environ()); err != nil {
			return err
		}
		defer s.machine.Close()
		if i == 0 {
			s.machine.Bin = tools
		}
		fmt.Fprintln(os.Stderr, "preparing", s.name)
		if s.trial, s.err = s.prepare(s.machine); runtime.GOOS != "windows" {
			s.measureMemory(plugin.Program(tools, "peak"))
		}
		all = append(all, s)
	}
	measure(all, rounds)

	fmt.Printf("%s, %s/%s, %d cores: the least of %d shuffled runs\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), rounds)
	if !report(os.Stdout, all) {
		return errors.New("a scenario failed, or missed a limit")
	}
	return nil
}

func emptyProgram() scenario {
	return scenario{name: "empty Go program", program: "empty", prepare: func(*scratch.Machine) (trial, error) {
		return trial{check: silent}, nil
	}}
}

// choose picks the scenarios whose names match, and those that they are compared with.
func choose(all []scenario, only string) ([]scenario, error) {
	pattern, err := regexp.Compile(only)
	if err != nil {
		return nil, err
	}
	chosen := slices.DeleteFunc(slices.Clone(all), func(s scenario) bool {
		return !slices.ContainsFunc(all, func(match scenario) bool {
			return pattern.MatchString(match.name) && (match.name == s.name || match.baseline == s.name)
		})
	})
	if len(chosen) == 0 {
		return nil, fmt.Errorf("no scenario's name matches %q", only)
	}
	return chosen, nil
}

package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

// report prints a row for each series, the first of which is the empty program. It is false if any failed or missed a limit.
func report(out io.Writer, all []*series) bool {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "scenario\tms\tratio\tMB\tlimits")
	passed := true
	for _, s := range all {
		if s.err != nil {
			fmt.Fprintf(table, "%s\t-\t-\t-\tFAILED: %s\n", s.name, strings.Join(strings.Fields(s.err.Error()), " "))
			passed = false
			continue
		}
		limits, met := s.limits(all)
		passed = passed && met
		memory := "-"
		if s.peakMB > 0 {
			memory = fmt.Sprintf("%.1f", s.peakMB)
		}
		fmt.Fprintf(table, "%s\t%.2f\t%.2f×\t%s\t%s\n", s.name, s.best.Seconds()*1000, s.ratioTo(all[0]), memory, limits)
	}
	return passed
}

func (s *series) ratioTo(other *series) float64 { return float64(s.best) / float64(other.best) }

func (s *series) limits(all []*series) (string, bool) {
	var verdicts []string
	met := true
	judge := func(got, limit float64, name string) {
		switch {
		case limit == 0:
		case got <= limit:
			verdicts = append(verdicts, "within "+name)
		default:
			verdicts, met = append(verdicts, "MISSED "+name), false
		}
	}
	judge(s.ratioTo(all[0]), s.target, fmt.Sprintf("%g×", s.target))
	judge(s.peakMB, s.maxMB, fmt.Sprintf("%g MB", s.maxMB))
	if s.baseline != "" {
		i := slices.IndexFunc(all, func(other *series) bool { return other.name == s.baseline && other.err == nil })
		if i < 0 {
			return fmt.Sprintf("FAILED: %q was not measured", s.baseline), false
		}
		judge(s.ratioTo(all[i]), s.baselineTime, fmt.Sprintf("%g× of %q (%.2f×)", s.baselineTime, s.baseline, s.ratioTo(all[i])))
		more := s.best - all[i].best
		judge(more.Seconds(), s.baselinePlus.Seconds(), fmt.Sprintf("%s more than %q (%+.1f ms)", s.baselinePlus, s.baseline, more.Seconds()*1000))
		if memory := s.peakMB / all[i].peakMB; all[i].peakMB > 0 {
			judge(memory, s.baselineMemory, fmt.Sprintf("%g× of its memory (%.2f×)", s.baselineMemory, memory))
		}
	}
	return strings.Join(verdicts, ", "), met
}

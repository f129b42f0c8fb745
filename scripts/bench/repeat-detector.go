package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"time"

	"ringi/internal/host"
	"ringi/internal/host/claude/paths"
	"ringi/internal/test/transcripttest"
	"ringi/internal/ui/scratch"
)

const repeatedRequest = "請求書と発注書を照合して"

func detectorScenarios() []scenario {
	const prompt, start = "detector/prompt, 500 requests", "detector/start, 500 requests"
	return []scenario{
		{name: prompt, program: "repeat-detector", target: 3.5, prepare: detecting(host.UserPromptSubmit, 500)},
		{name: start, program: "repeat-detector", target: 3.5, prepare: detecting(host.SessionStart, 500)},
		{name: prompt + " of belta's", program: "repeat-detector", target: 3.5, prepare: unrecorded(host.UserPromptSubmit)},
		{name: start + " of belta's", program: "repeat-detector", target: 3.5, prepare: unrecorded(host.SessionStart)},
		{name: "detector/stop, 500 requests", program: "repeat-detector", target: 3.5, prepare: detecting(host.Stop, 500)},
		{
			name: "detector/prompt, 5,000 requests", program: "repeat-detector",
			baseline: prompt, baselineTime: 10, prepare: detecting(host.UserPromptSubmit, 5000),
		},
		{
			name: "detector/prompt, 2,500 requests in 5 weeks", program: "repeat-detector",
			baseline: prompt, baselineTime: 5, prepare: afterFiveWeeks,
		},
		{
			name: "detector/start, 5,000 requests", program: "repeat-detector",
			baseline: start, baselineTime: 10, prepare: detecting(host.SessionStart, 5000),
		},
	}
}

// madeUpRequest is a request in either language. Few are equal, since equal ones are read only once.
func madeUpRequest(random *rand.Rand) string {
	pick := func(words string) string {
		all := strings.Split(words, ",")
		return all[random.IntN(len(all))]
	}
	if random.IntN(2) == 0 {
		return fmt.Sprintf("%s the %s %s in module%d and %s",
			pick("fix,review,rename,explain,benchmark,document"), pick("failing,slow,new,unused,nested,shared"),
			pick("parser,migration,handler,query,fixture,workflow"), random.IntN(2000), pick("run the tests,push it,tell me why"))
	}
	return fmt.Sprintf("%s%d の%sを%sしてください", pick("案件,顧客,倉庫,プロジェクト,チケット"), random.IntN(2000),
		pick("見積書,議事録,出荷ラベル,アンケート結果,勤怠データ,契約条件"), pick("要約,集計,翻訳,印刷,整形,レビュー"))
}

// recordRequests has the recorder note requests over five business days, some weeks ago, ten to a session.
func recordRequests(m *scratch.Machine, requests, weeksAgo int) error {
	const perSession = 10
	random, path := rand.New(rand.NewPCG(1, 2+uint64(weeksAgo))), m.Path("~/earlier.jsonl")
	for session := range requests / perSession {
		at := time.Date(2026, 6, [...]int{3, 4, 5, 8, 9}[session%5]-7*weeksAgo, 1, 0, session, 0, time.UTC)
		var lines strings.Builder
		for n := range perSession {
			request := madeUpRequest(random)
			if n == 0 && session < 30 {
				request = repeatedRequest
			}
			lines.WriteString(transcripttest.Typed(at.Add(time.Duration(n)*time.Millisecond), request))
		}
		if err := m.Write(path, lines.String()); err != nil {
			return err
		}
		stop := event(m, host.Stop, fields{"session_id": fmt.Sprintf("%d%07d", weeksAgo, session), "transcript_path": path})
		if _, err := m.Hook("notes-recorder", stop); err != nil {
			return err
		}
	}
	return nil
}

// detecting times one event of a session's second turn, or its start.
func detecting(name host.EventName, requests int) func(*scratch.Machine) (trial, error) {
	return func(m *scratch.Machine) (trial, error) {
		transcript := m.Path(path.Join("~", paths.Root, paths.Transcripts, "project", scratch.SessionID+".jsonl"))
		events := map[host.EventName]string{}
		for name, prompt := range map[host.EventName]string{host.SessionStart: "", host.UserPromptSubmit: "発注書と請求書の照合をお願いします", host.Stop: ""} {
			events[name] = event(m, name, fields{"transcript_path": transcript, "prompt": prompt})
		}
		earlier := map[host.EventName][]host.EventName{
			host.UserPromptSubmit: {host.SessionStart, host.Stop},
			host.Stop:             {host.UserPromptSubmit},
		}
		t := trial{event: events[name], check: replyHas(repeatedRequest)}
		if name == host.Stop {
			t.check = silent
		}
		t.before = func() error {
			err := os.RemoveAll(m.Path("~/.ringi/sessions"))
			for _, before := range earlier[name] {
				_, hookErr := m.Hook("repeat-detector", events[before])
				err = errors.Join(err, hookErr)
			}
			return err
		}
		return t, recordRequests(m, requests, 0)
	}
}

// afterFiveWeeks is [detecting] a prompt, with 500 requests in each week that the notes keep.
func afterFiveWeeks(m *scratch.Machine) (trial, error) {
	t, err := detecting(host.UserPromptSubmit, 500)(m)
	for weeksAgo := 1; weeksAgo < 5; weeksAgo++ {
		err = errors.Join(err, recordRequests(m, 500, weeksAgo))
	}
	return t, err
}

// unrecorded is [detecting] on lines that ringi did not write, which it has to filter and mask as it reads.
func unrecorded(name host.EventName) func(*scratch.Machine) (trial, error) {
	return func(m *scratch.Machine) (trial, error) {
		t, err := detecting(name, 500)(m)
		return t, errors.Join(err, os.RemoveAll(m.Path("~/.ringi/recorded")))
	}
}

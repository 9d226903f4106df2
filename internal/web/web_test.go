package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/catalog/gallery"
	"github.com/fewest/fewest/internal/judge"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "child" {
		if Child(os.Stdin, os.Stdout) != nil {
			os.Exit(2)
		}
		return
	}
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	m.Run()
}

var ample = Limits{1 << 30, time.Minute}

func serverWith(limits Limits) *server { return NewHandler(limits, os.Args[0], "child").(*server) }

func (s *server) post(ctx context.Context, verb, body string) (code int, answer string) {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost:1"+apiPrefix+verb, strings.NewReader(body)))
	return w.Code, w.Body.String()
}

func ruleFile(source string) string {
	return string(replyOf(0, map[string]string{"puzzle": "p.star", "source": source}).Body)
}

const (
	lock    = `{"puzzle":"lock","settings":{"to":"0202","avoid":["0201,0101","0102",1212,2002]}`
	endless = "sieve = list(range(100000))\nwhile True:\n    -1 in sieve\n"
)

func TestRoutes(t *testing.T) {
	t.Parallel()
	secret := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(secret, []byte("0001"), 0o644); err != nil {
		t.Fatal(err)
	}
	jugs, _ := gallery.Source("jugs")
	crates, _ := gallery.Source("crates")
	with := func(source, more string) string { return strings.TrimSuffix(ruleFile(source), "}") + "," + more + "}" }
	s := serverWith(ample)
	for _, c := range []struct {
		verb, body string
		code       int
		want       string
	}{
		{"solve", lock + `}`, 200, `{"status":"solved","length":6,`},
		{"solve", lock + `,"at":"0203","all":true}`, 200, `"count":"1","solutions":[{"cost":1,"states":["0203","0202"]`},
		{"solve", lock + `,"at":"0203","shortest":2}`, 200, `{"cost":3,"states":["0203",`},
		{"solve", lock + `,"shortest":-1}`, 400, `shortest cannot be`},
		{"block", lock + `}`, 200, `"status":"complete","size":6,`},
		{"solve", `{"puzzle":"lock","settings":{"to":"00","avoid":"01,10,09,90","from":"55"}}`, 200, `"blocked_by":["01","09","10","90"]`},
		{"solve", `{"puzzle":"graph","source":"from,to\n@a,b","at":"@a","settings":{"to":"b"}}`, 200, `"notices":["source: line 1 is a header`},
		{"solve", ruleFile(jugs), 200, `"pictures":["A [`},
		{"sweep", `{"puzzle":"slide","settings":{"size":"2x5"}}`, 200, `{"status":"complete","states":1814400,`},
		{"audit", ruleFile(jugs), 200, `"unique":true`},
		{"draw", ruleFile(jugs), 200, `"form":"states"`},
		{"draw", `{"puzzle":"lock","settings":{"wheels":7}}`, 200, `the command's max-states`},
		{"position", lock + `,"at":"0100"}`, 200, `{"name":"wheel 4 up","to":"0101","cost":1,"avoided":true}`},
		{"position", lock + `,"at":"0101"}`, 200, `is avoided","moves":[]`},
		{"position", lock + `,"at":"0202"}`, 200, `"goal":true,"moves":[]`},
		{"graph", `{"puzzle":"graph","settings":{"edges":"a,b d,b","from":"a","to":"b"}}`, 200, `{"state":"b","goal":true},{"state":"d"}]`},
		{"graph", lock + `}`, 200, `more than 150 states`},
		{"position", ruleFile(jugs), 200, `"names":["fill A","empty A",`},
		{"why", with(jugs, `"move":"empty A"`), 200, `changes nothing`},
		{"why", lock + `,"move":"wheel 1 up"}`, 200, `{"status":"complete"}`},
		{"grades", lock + `,"at":"0100"}`, 200, `"to":"0101","cost":1,"avoided":true,"grade":"lost"}`},
		{"grades", lock + `,"at":"0203"}`, 200, `"to":"0202","cost":1,"grade":"best"}`},
		{"grades", lock + `,"at":"0203"}`, 200, `"to":"0204","cost":1,"grade":"worse"}`},
		{"pack", with(crates, `"each":"level=@pack","pack":"; One\n#####\n#@$.#\n#####"`), 200, `"label":"One","flag":"set","value":"level=[\"#####\",\"#@$.#\",\"#####\"]"`},
		{"generate", lock + `,"expect":["length=3"],"limit":1}`, 200, `"length":3,`},

		{"pack", `{"puzzle":"counter","each":"to=1..2000"}`, 400, `at most 1,000 levels`},
		{"pack", fmt.Sprintf(`{"puzzle":"lock","each":%q}`, "to=@"+secret), 400, `cannot name a file`},
		{"generate", lock + `,"expect":["length"]}`, 400, `expect`},
		{"solve", `{"puzzle":"lock","labels":{"to":"Target"}}`, 400, `give one with Target`},
		{"solve", ruleFile("state(x = range(2))\nstart(x = y)"), 400, `undefined: y","line":2`},
		{"solve", `{"puzzle":"lock","settings":{"to":"02x2"}}`, 400, `02x2`},
		{"solve", `{"puzzle":"lock","settings":{"size":"3x3"}}`, 400, `size\" is for slide`},
		{"solve", `{"puzzle":"lock","settings":{"dir":"d"}}`, 400, `no setting \"dir\"`},
		{"solve", lock + `,"strategy":"best"}`, 400, `no such strategy`},
		{"solve", lock, 400, `unexpected EOF`},
		{"solve", lock + `}{}`, 400, `more follows`},
		{"solve", `{"puzzle":"graph","file":"x"}`, 400, `unknown field`},
		{"solve", `{"puzzle":"lock","settings":{"to":null}}`, 400, `a setting is text`},
		{"solve", fmt.Sprintf(`{"puzzle":"lock","settings":{"to":%q}}`, "@"+secret), 400, `cannot name a file`},
		{"solve", fmt.Sprintf(`{"puzzle":"p.star","source":%q,"settings":{"set":%q}}`, jugs, "want=@"+secret), 400, `cannot name a file`},
		{"solve", `{"puzzle":"../gallery/jugs.star"}`, 400, `the rule file is empty`},
		{"solve", ruleFile(strings.Repeat("#", largestRequest)), 413, `at most 1M`},
		{"case", `{"puzzle":"slide","source":"[[1,"}`, 400, `middle of a value`},
		{"case", `{"source":" "}`, 400, `the case is empty`},
		{"solve", `{}`, 400, `has no \"puzzle\"`},
		{"solve", `{"puzzle":"graph"}`, 400, `as its source`},
		{"guess", `{}`, 404, `no route`},
		{"examples", `{}`, 405, `takes GET`},
	} {
		if code, got := s.post(t.Context(), c.verb, c.body); code != c.code || !strings.Contains(got, c.want) || !json.Valid([]byte(got)) {
			t.Errorf("%s %.80s\ngave %d %.400s\nwant %d %s", c.verb, c.body, code, got, c.code, c.want)
		}
	}
}

func TestEventsComeBeforeTheAnswer(t *testing.T) {
	t.Parallel()
	jugs, _ := gallery.Source("jugs")
	_, got := serverWith(ample).post(t.Context(), "solve", strings.TrimSuffix(ruleFile(jugs), "}")+`,"live":true}`)
	lines := strings.Split(strings.TrimSpace(got), "\n")
	if !strings.Contains(got, `{"event":"bound","bound":6,`) || !strings.Contains(got, `"finding":"deriving`) || !strings.HasPrefix(lines[len(lines)-1], `{"status":"solved"`) {
		t.Errorf("got %s", got)
	}
}

func TestEveryRouteIsGuarded(t *testing.T) {
	t.Parallel()
	s := serverWith(Limits{1 << 30, time.Millisecond})
	for _, route := range routes() {
		for host, origin := range map[string]string{"localhost:7": "http://localhost:8", "localhost.example:7": ""} {
			w, r := httptest.NewRecorder(), httptest.NewRequest(methodOf(route), "http://"+host+apiPrefix+route, strings.NewReader(lock+"}"))
			r.Header.Set("Origin", origin)
			if s.ServeHTTP(w, r); w.Code != http.StatusForbidden {
				t.Errorf("%s at %s gave %d", route, host, w.Code)
			}
		}
	}
	s.patience = time.Minute
	for route := range verbs {
		if route == "case" { // it runs no rules
			continue
		}
		t.Run(route, func(t *testing.T) {
			t.Parallel()
			_, got := s.post(t.Context(), route, strings.TrimSuffix(ruleFile(endless), "}")+`,"each":"n=1..2"}`)
			if !strings.Contains(got, "reached the server's timeout") {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestWideStatesAreLeftToAChild(t *testing.T) {
	t.Parallel()
	// A million numbers lead to the target.
	const wide = `{"puzzle":"counter","settings":{"ops":"*1000000,+1","mod":"1000000000000","to":"5000000"},"strategy":"bidirectional"}`
	s := serverWith(ample)
	asked, err := parseRequest([]byte(wide))
	if err != nil {
		t.Fatal(err)
	}
	for verb, want := range map[string]string{"graph": "more than 150 states", "position": `"state":"0"`, "watch": `"listed":false`} {
		if made, settled := s.try(t.Context(), verb, asked); settled || !strings.Contains(string(made.Body), "does not fit") {
			t.Errorf("the server itself began on %s: %.200s", verb, made.Body)
		}
		if code, got := s.post(t.Context(), verb, wide); code != 200 || !strings.Contains(got, want) {
			t.Errorf("%s gave %d %.200s", verb, code, got)
		}
	}
}

func TestPastedCasesKeepTheirAnswers(t *testing.T) {
	s := serverWith(ample)
	cases := []string{`{"graph": {"a b": ["c,d"], "c,d": ["e"]}, "start": "a b", "target": "e"}`}
	for _, j := range judge.Judges {
		cases = append(cases, j.Example)
	}
	for i, pasted := range cases {
		_, request := s.post(t.Context(), "case", string(replyOf(0, map[string]string{"source": pasted}).Body))
		_, got := s.post(t.Context(), "solve", request)
		if want := fmt.Sprintf(`"length":%d,`, []int{2, 1, 4, 4, 1, 5, 2}[i]); !strings.Contains(got, want) {
			t.Errorf("%s became %s, which gave %s", pasted, request, got)
		}
	}
}

func TestWatchedStepsAddUp(t *testing.T) {
	s := serverWith(ample)
	for _, puzzle := range []string{lock, `{"puzzle":"counter","settings":{"ops":"+1","to":"900"}`} {
		for _, strategy := range []string{"bfs", "bidirectional", "astar"} {
			var replay answer.Replay
			_, body := s.post(t.Context(), "watch", puzzle+`,"strategy":"`+strategy+`"}`)
			if err := json.Unmarshal([]byte(body), &replay); err != nil || !replay.Listed || len(replay.Steps) > 200 {
				t.Fatalf("%s gave %.300s", strategy, body)
			}
			path, expanded := replay.Solution.States, uint64(0)
			met := map[string][]string{"start": {path[0]}, "goal": {path[len(path)-1]}}
			for _, step := range replay.Steps {
				met[step.Side], expanded = append(met[step.Side], step.Found...), expanded+uint64(len(step.States))
				unmet := func(state string) bool { return !slices.Contains(met[step.Side], state) }
				if step.Expanded != expanded || slices.ContainsFunc(step.States, unmet) {
					t.Fatalf("%s: after %d states comes %+v", strategy, expanded, step)
				}
			}
			if expanded != replay.Solution.Stats.Expanded {
				t.Errorf("%s: the steps expand %d states, and the engine %d", strategy, expanded, replay.Solution.Stats.Expanded)
			}
		}
	}
}

func TestOtherSitesAreRefused(t *testing.T) {
	s := serverWith(ample)
	for _, c := range []struct {
		url, header, value string
		code               int
	}{
		{"http://127.0.0.1:7/", "Sec-Fetch-Site", "cross-site", 200}, // a link to the page
		{"http://[::1]:7/api/v1/examples", "Origin", "http://[::1]:7", 200},
		{"http://localhost:7/api/v1/examples", "Origin", "http://localhost:8", 403},
		{"http://localhost:7/api/v1/examples", "Origin", "null", 403},
		{"http://localhost:7/api/v1/examples", "Sec-Fetch-Site", "cross-site", 403},
		{"http://localhost.example:7/", "Origin", "http://localhost.example:7", 403},
	} {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, c.url, nil)
		r.Header.Set(c.header, c.value)
		if s.ServeHTTP(w, r); w.Code != c.code || !strings.HasPrefix(w.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%+v gave %d, %v", c, w.Code, w.Header())
		}
	}
}

func TestEndlessAndGreedyRulesCostAMessage(t *testing.T) {
	t.Parallel()
	for want, c := range map[string]struct {
		limits Limits
		source string
	}{
		"reached the server's timeout 10ms": {Limits{1 << 30, 10 * time.Millisecond}, endless},
		"the memory limit of 16M":           {Limits{16 << 20, time.Minute}, "rows = [[n] * 10000 for n in range(1000)]\n" + endless},
	} {
		if code, got := serverWith(c.limits).post(t.Context(), "solve", ruleFile(c.source)); code != 200 || !strings.Contains(got, want) {
			t.Errorf("got %d %s, want %s", code, got, want)
		}
	}
}

func TestABusyServerRefusesUntilClientsLeave(t *testing.T) {
	t.Parallel()
	s, left := serverWith(ample), make(chan string)
	s.patience = 200 * time.Millisecond // the children spin meanwhile
	ctx, leave := context.WithCancel(t.Context())
	for range childrenAtOnce {
		go func() {
			_, got := s.post(ctx, "solve", ruleFile(endless))
			left <- got
		}()
	}
	for len(s.children) < childrenAtOnce {
		time.Sleep(time.Millisecond)
	}
	if code, got := s.post(t.Context(), "solve", ruleFile(endless)); code != http.StatusTooManyRequests {
		t.Errorf("one more got %d %s", code, got)
	}
	leave()
	for range childrenAtOnce {
		if got := <-left; strings.Contains(got, "was stopped after") {
			t.Errorf("a search went on to its own end: %s", got)
		}
	}
	if code, got := s.post(t.Context(), "solve", lock+"}"); code != 200 || len(s.children)+len(s.held) > 0 {
		t.Errorf("afterwards it gave %d %s", code, got)
	}
}

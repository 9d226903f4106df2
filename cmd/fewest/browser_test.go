package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"
)

// Only a failing test waits this long.
const patience = time.Minute

// Each of these starts a browser that can reach nothing but loopback addresses.
// It returns where to open a session, and the capabilities to ask for.
var launchers = map[string]func(*testing.T) (address string, capabilities object){"chromium": launchChromium, "firefox": launchFirefox}

func launchChromium(t *testing.T) (string, object) {
	binary := findProgram(t, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
	driver, profile := exec.Command(findProgram(t, "chromedriver"), "--port=0"), newProfile(t)
	driver.Env = append(os.Environ(), "TMPDIR="+profile)
	args := []string{
		"--headless", "--disable-gpu", "--disable-dev-shm-usage", "--remote-debugging-pipe", "--user-data-dir=" + profile,
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
		"--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	port, _ := startProgram(t, driver, `successfully on port (\d+)`)
	return "ws://127.0.0.1:" + port, object{"goog:chromeOptions": object{"binary": binary, "args": args}}
}

var firefoxPreferences = object{
	"network.dns.disabled": true, "network.proxy.type": 0, "network.trr.mode": 5,
	"network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false,
	"services.settings.server": "data:,#remote-settings-dummy/v1",
	// Spare processes, a disk cache and animations only take time.
	"dom.ipc.processPrelaunch.enabled": false, "fission.autostart": false, "browser.cache.disk.enable": false, "ui.prefersReducedMotion": 1,
}

func launchFirefox(t *testing.T) (string, object) {
	profile, preferences := newProfile(t), ""
	for name, value := range firefoxPreferences {
		literal, _ := json.Marshal(value)
		preferences += fmt.Sprintf("user_pref(%q, %s);\n", name, literal)
	}
	write(t, filepath.Join(profile, "user.js"), preferences)
	firefox := exec.Command(findProgram(t, "firefox", "firefox-esr"), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0")
	firefox.Env = append(os.Environ(), "HOME="+profile, "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1", "MOZ_CRASHREPORTER_DISABLE=1")
	address, _ := startProgram(t, firefox, `BiDi listening on (\S+)`)
	return address, object{}
}

// newProfile is t.TempDir, except that a browser's last process may still be writing there as it is removed.
func newProfile(t *testing.T) string {
	dir, err := os.MkdirTemp("", "profile")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func findProgram(t *testing.T, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("CI needs %s on PATH", names[0])
	}
	t.Skipf("there is no %s on PATH", names[0])
	return ""
}

// startProgram runs a program until stop is called or the test ends. It waits for a line that matches a pattern, and returns the group in that.
func startProgram(t *testing.T, program *exec.Cmd, pattern string) (found string, stop func()) {
	out, err := program.StdoutPipe()
	if program.Stderr = program.Stdout; err == nil {
		err = program.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		_ = program.Process.Kill()
		_ = program.Wait()
	})
	t.Cleanup(stop)
	defer time.AfterFunc(patience, stop).Stop()
	var printed string
	for lines := bufio.NewScanner(out); lines.Scan(); printed += lines.Text() + "\n" {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, out) }()
			return match[1], stop
		}
	}
	t.Fatalf("%s did not start:\n%s", program.Path, printed)
	return "", nil
}

// A browser serves all the tests in one tab, since opening another takes longer than a test does.
type browser struct {
	*session
	tab string
}

// Not every browser logs these by itself.
const logFaults = `() => {
	addEventListener("securitypolicyviolation", (event) => console.error("the policy refused", event.violatedDirective, event.blockedURI));
	addEventListener("error", ({ target }) => target instanceof Element && console.error("cannot load", target.src ?? target.href), true);
}`

func startBrowser(t *testing.T, name string) browser {
	address, capabilities := launchers[name](t)
	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	defer cancel()
	s, err := dial(ctx, address+"/session")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		// The socket closes as the browser ends.
		for err := s.call(ctx, "browser.close", object{}, nil); err == nil; {
			_, _, err = s.socket.Read(ctx)
		}
	})
	call := func(method string, params object, result any) {
		if err := s.call(ctx, method, params, result); err != nil {
			t.Fatal(err)
		}
	}
	var tab struct{ Context string }
	call("session.new", object{"capabilities": object{"alwaysMatch": capabilities}}, nil)
	call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
	call("script.addPreloadScript", object{"functionDeclaration": logFaults}, nil)
	call("browsingContext.create", object{"type": "tab"}, &tab) // in Firefox's first, the address bar has the focus
	return browser{s, tab.Context}
}

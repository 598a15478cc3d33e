package main

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os/exec"
	"slices"
	"time"

	"github.com/zermelo/zermelo/intset"
)

// page times the server's answers over loopback, from the request to the last byte.
func page() {
	server := exec.Command(path("zermelo"), "serve", "--port", "0", "--json")
	out := must(server.StdoutPipe())
	check(server.Start())
	defer server.Wait()
	defer server.Process.Kill()
	var address struct{ URL string }
	check(json.NewDecoder(out).Decode(&address))
	ask := func(question string, fields url.Values) float64 {
		start := time.Now()
		response := must(http.PostForm(address.URL+"api/"+question, fields))
		defer response.Body.Close()
		must(io.Copy(io.Discard, response.Body))
		agree(question, response.StatusCode, http.StatusOK)
		return time.Since(start).Seconds()
	}
	report := func(name string, seconds []float64) {
		slices.Sort(seconds)
		row(name, duration(seconds[len(seconds)/2]), duration(seconds[len(seconds)*99/100]))
	}

	table("The page", "request", "median", "99th percentile")
	random := rand.New(rand.NewPCG(5, 6))
	for _, c := range [][2]string{{"square", "0"}, {"square", "0.05"}, {"square", "0.3"}, {"triangular", "0.4"}, {"knight", "0.1"}} {
		flips, seconds := make([]byte, 200*200/8), []float64{}
		for range 200 {
			flips[random.IntN(len(flips))] ^= byte(random.Uint32())
			seconds = append(seconds, ask("board", url.Values{
				"size": {"200"}, "kind": {"random"}, "rate": {c[1]}, "seed": {"1"}, "lattice": {c[0]}, "dug": {packed(flips)}, "mates": {"1"},
			}))
		}
		report(fmt.Sprintf("a stroke on 200 x 200, %s, rate %s", c[0], c[1]), seconds)
	}
	for _, c := range [][2]string{{"526", "58"}, {"1e6", "580"}, {"1e18", "200"}} {
		fields, seconds := url.Values{"rules": {"partisan"}, "piles": {c[0]}, "take": {"1.." + c[1]}, "take2": {"1.." + c[1]}, "leave": {"prime"}, "leave2": {"composite"}}, []float64{}
		for range 20 {
			seconds = append(seconds, ask("pile", fields)+ask("chart", fields))
		}
		report(fmt.Sprintf("prime/composite %s %s, rated and charted", c[0], c[1]), seconds)
	}

	for _, c := range []struct{ name, set, start, move string }{{"wythoff", "", "12 21", "12,20"}, {"wythoff", "", "1000 1500", "999,1500"}, {"connect-four", "WIDTH=5", "", "0,1"}} {
		fields := url.Values{"name": {c.name}, "set": {c.set}, "start": {c.start}}
		var solves, moves []float64
		for range 10 {
			ask("game", url.Values{"name": {"nim"}}) // drives the last solution out
			fields.Del("moves")
			solves = append(solves, ask("game", fields))
			fields.Set("moves", c.move)
			moves = append(moves, ask("game", fields))
		}
		report(fmt.Sprintf("solving %s %s%s", c.name, c.set, c.start), solves)
		report("a move in it", moves)
	}
	var totals []float64
	for range 10 {
		totals = append(totals, ask("totals", url.Values{"size": {"1557"}, "p": {"419"}, "q": {"211"}, "steps": {"prime and ..499"}}))
	}
	report("the totals of the bonus boards", totals)

	var loads, moves []float64
	var loading, process, solving float64
	for s := range intset.Prime().Members(context.Background(), 11, 499) {
		fields := url.Values{"size": {"1557"}, "kind": {"power"}, "p": {"419"}, "q": {"211"}, "s": {fmt.Sprint(s)}, "path": {"1"}}
		args := []string{"board", "--size", "1557", "-p", "419", "-q", "211", "-s", fmt.Sprint(s)}
		loads = append(loads, ask("board", fields))
		loading, process, solving = loading+loads[len(loads)-1], process+ours(args...).seconds, solving+solve(args...).Seconds.Solve
		fields.Set("path", "0")
		if (419+211)%s != 0 {
			moves = append(moves, ask("play", fields))
		}
	}
	report("loading a bonus board", loads)
	report("a move on a bonus board", moves)
	fmt.Printf("\nLoading the bonus boards takes %sx the command's whole process, and %sx its seconds.solve.\n", short(loading/process), short(loading/solving))
}

// packed encodes a painting as the page does.
func packed(flips []byte) string {
	var deflated bytes.Buffer
	w := must(flate.NewWriter(&deflated, flate.DefaultCompression))
	must(w.Write(flips))
	check(w.Close())
	return base64.RawURLEncoding.EncodeToString(deflated.Bytes())
}

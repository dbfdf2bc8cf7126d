package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// frame is how long one frame lasts at 60 Hz.
const frame = time.Second / 60

type samples []time.Duration

// percentile is the nearest-rank percentile.
func (s samples) percentile(p float64) time.Duration {
	return slices.Sorted(slices.Values(s))[int(math.Ceil(p*float64(len(s))/100))-1]
}

func (s samples) median() time.Duration { return s.percentile(50) }

func (s samples) p95() time.Duration { return s.percentile(95) }

func (s samples) geometricMean() time.Duration {
	var logs float64
	for _, d := range s {
		logs += math.Log(float64(d))
	}
	return time.Duration(math.Round(math.Exp(logs / float64(len(s)))))
}

func ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }

// table prints a heading and a header row. Rows follow as they are measured.
func table(title string, columns ...any) {
	fmt.Printf("\n### %s\n\n", title)
	row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

// row prints cells: a float is a ratio, and a bool says whether a target is met.
func row(cells ...any) {
	for _, value := range cells {
		fmt.Print("| ", cell(value), " ")
	}
	fmt.Println("|")
}

func cell(value any) string {
	switch v := value.(type) {
	case time.Duration:
		if v >= time.Second {
			return fmt.Sprintf("%.2f s", v.Seconds())
		}
		return fmt.Sprintf("%.1f ms", v.Seconds()*1000)
	case float64:
		return fmt.Sprintf("%.2f×", v)
	case int:
		return humanize.Comma(int64(v))
	case bool:
		if v {
			return "yes"
		}
		return "**no**"
	default:
		return fmt.Sprint(v)
	}
}

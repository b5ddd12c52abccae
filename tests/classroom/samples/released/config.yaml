exercises: {double: }
late: {points_per_day: 10}
assignments: {hw: {exercises: [double], deadline: "2026-03-09 23:59"}}

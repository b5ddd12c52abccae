"""One run of `grader grade`."""

import secrets
from collections.abc import Sequence
from contextlib import closing

from msgspec.structs import replace

from grader.classroom.downloads.download import Download
from grader.classroom.downloads.handin import Handin
from grader.classroom.insights import likeness, mismatches
from grader.classroom.insights.notices import gathered, lateness
from grader.classroom.planning import fingerprints
from grader.classroom.planning.adjusting import adjustment
from grader.classroom.planning.choosing import Homework, choose
from grader.classroom.planning.enrolling import Enrolment, enrol
from grader.classroom.planning.gradebook import gradebook_for
from grader.classroom.request import Request, Teacher
from grader.classroom.results.folder import ResultsFolder, folder_names
from grader.classroom.results.outcome import Move, Outcome
from grader.classroom.results.publishing import publish
from grader.classroom.results.records import FORMAT, Notice, Record, State
from grader.classroom.results.summary import Finished
from grader.classroom.sheets.gradebook import Filled
from grader.classroom.sheets.overrides import Override, read_overrides
from grader.classroom.workers.messages import Briefing, Preflight, Ready, Replay, Task
from grader.classroom.workers.pool import Pool
from grader.loading.course import built_in_root
from grader.model.course import CONFIG_NAME, Course
from grader.model.errors import GraderError, UsageError
from grader.model.report import Report
from grader.model.text import Language, Text, one_line

_COURSE_INSIDE = Text(
    "{path} lies inside what is being graded. A course is code that runs unguarded: keep it apart from the work.",
    "{path} 位于待评分的作业之中。课程里的代码不受隔离：请把课程放在学生作业之外。",
)
_CONFIG_IGNORED = Text(
    "{path} is not used: a course is never taken from among the students' work.",
    "没有使用 {path}：评分程序不会采用学生作业之中的课程。",
)
_CLASS_FIRST = Text(
    "--student needs the class's finished results in {out}. Run this without --student first.",
    "--student 需要 {out} 里已有全班的完整结果。请先不带 --student 运行一次。",
)
_KEEPS_SETTINGS = Text(
    "--student replays with the stored seed and exercises. To change those, regrade the class.",
    "--student 使用已保存的种子和练习。要修改它们，请重新给全班评分。",
)
_OTHER_CLASS = Text(
    "{out} holds the results of other students: {gone} of its {all} are not in this download, and would lose their "
    "rows. Give --out a new folder. To add one student's work, use --student ID --file FILE.",
    "{out} 里是另一批学生的结果：其中 {all} 名学生有 {gone} 名不在这次下载里，他们的成绩会被删掉。"
    "请给 --out 一个新文件夹。要添加一名学生的作业，请用 --student 学生 --file 文件。",
)
_ADDED = Text("They were added as a new student.", "已作为一名新学生加入。")
_STALE = Text(
    "The exercise, its settings or the grader have changed since the other students were graded. Regrade the class.",
    "其他学生评分之后，练习、设置或评分程序有过改动。请重新给全班评分。",
)


def grade_class(request: Request, course: Course, language: Language, pool: Pool, teacher: Teacher) -> Finished:
    if course.config_path.resolve().is_relative_to(request.source.resolve()):
        raise UsageError(_COURSE_INSIDE.format(path=course.config_path))
    if request.files and request.student is None:
        raise UsageError(Text("--file needs --student.", "--file 需要与 --student 一起使用。"))
    if request.assignment and request.exercise_ids:
        raise UsageError(Text("Give either --assignment or -e, not both.", "--assignment 和 -e 只能用一个。"))
    if (request.source / CONFIG_NAME).is_file():
        teacher.tell(_CONFIG_IGNORED.format(path=request.source / CONFIG_NAME))
    with closing(Download(request.source.absolute())) as download:
        return _Run(request, course, language, pool, teacher, download).finish()


class _Run:
    """Making one reads and checks everything, and writes nothing."""

    def __init__(
        self, request: Request, course: Course, language: Language, pool: Pool, teacher: Teacher, download: Download
    ) -> None:
        self._request, self._course, self._language = request, course, language
        self._pool, self._teacher, self._download = pool, teacher, download
        self._folder = ResultsFolder(request.out)
        self._earlier = self._folder.state()
        self._records = self._folder.records()
        self._platform, self._downloaded, ignored = download.sort_out(request.out)
        self._notices = [Notice("other", text) for text in ignored]
        self._overrides = list(read_overrides(request.out))
        self._enrol()
        self._homework = self._choose()
        self._gradebook, gone = gradebook_for(request, self._earlier, self._homework, teacher)
        self._notices += gone
        self._state = self._new_state()
        self._scheme = fingerprints.of_scheme(self._homework, self._state.seed, language)

    def finish(self) -> Finished:
        request, state = self._request, self._state
        briefing = Briefing(
            self._course, self._homework.exercises, self._download.path, request.out, state.seed, self._language
        )
        replay = None
        if request.student is None:
            tasks = self._tasks()
            pending = [task for task in tasks if not self._is_done(task)]
            if pending:
                self._pool.start(len(pending))
                self._brief(briefing)
                self._folder.save(replace(state, finished=False))
                self._grade(pending, briefing)
            keys = [task.handin.student.key for task in tasks]
            state.scheme = self._scheme
        else:
            pending = [self._single_task(request.student, briefing)]
            self._grade(pending, briefing)
            replay = self._replay(pending[0])
            keys = sorted({*state.marks, pending[0].handin.student.key}, key=lambda key: (key.casefold(), key))
        self._pool.close()
        outcome, filled = self._outcome([self._records[key] for key in keys])
        publish(self._folder, state, outcome, self._gradebook, filled)
        if pending or state != self._earlier:
            self._folder.save(state)
        self._folder.tidy({record.folder for record in outcome.records})
        gradebook = (self._gradebook.file_name, filled.description) if self._gradebook and filled else None
        course = None if self._course.config_path.parent == built_in_root() else self._course.config_path
        return Finished(outcome, request.out, course, len(pending), self._earlier is not None, gradebook, replay)

    def _enrol(self) -> None:
        self._class: Enrolment = enrol(self._downloaded, self._folder.replacements(), self._overrides)
        self._work = {handin.student.key: self._download.fingerprint(handin) for handin in self._class.handins}

    def _choose(self) -> Homework:
        earlier, records = self._earlier, self._records
        if self._request.student is not None and not (
            earlier and earlier.finished and records.keys() >= {*earlier.marks}
        ):
            raise UsageError(_CLASS_FIRST.format(out=self._request.out))
        if 2 * (gone := len(records.keys() - self._work.keys())) > len(records):
            raise UsageError(_OTHER_CLASS.format(out=self._request.out, gone=gone, all=len(records)))
        changed = sum(record.work != self._work.get(key, record.work) for key, record in records.items())
        is_same_homework = self._request.student is not None or 2 * changed <= len(records)

        def chosen(remembered: State | None) -> Homework:
            handins = self._class.handins
            return choose(
                self._course, self._request, remembered, lambda: (self._download.unpack(h).files for h in handins)
            )

        try:
            return chosen(earlier if is_same_homework else None)
        except UsageError:
            if is_same_homework:
                raise
            return chosen(earlier)

    def _new_state(self) -> State:
        request, homework = self._request, self._homework
        earlier = self._earlier or State(FORMAT, secrets.randbits(48))
        seed = earlier.seed if request.seed is None else request.seed
        if request.student is not None and (seed, set(homework.ids)) != (earlier.seed, set(earlier.exercises)):
            raise UsageError(_KEEPS_SETTINGS)
        return replace(
            earlier,
            seed=seed,
            assignment=homework.assignment,
            exercises=homework.ids,
            named=homework.named,
            gradebook=self._gradebook.choice if self._gradebook else None,
        )

    def _tasks(self) -> list[Task]:
        tasks = []
        for handin in self._timed_handins():
            key = handin.student.key
            adjusted = adjustment(handin, self._class.overrides.get(key, Override()), self._homework)
            folder, work = self._class.folders[key], self._work[key]
            inputs = fingerprints.fingerprint(self._scheme, work, folder, handin.student, handin.remarks, adjusted)
            tasks.append(Task(handin, folder, adjusted, work, inputs))
        return tasks

    def _timed_handins(self) -> list[Handin]:
        is_moodle, handins = self._platform == "moodle", self._class.handins
        return self._gradebook.with_times(handins) if self._gradebook and is_moodle else handins

    def _is_done(self, task: Task) -> bool:
        record = self._records.get(task.handin.student.key)
        return record is not None and record.inputs == task.inputs and record.status != "grader-error"

    def _single_task(self, word: str, briefing: Briefing) -> Task:
        student = self._class.find(word)
        if student is None and not self._request.files:
            raise UsageError(self._class.nobody(word))
        self._brief(briefing)
        if student is None:
            self._teacher.tell(Text.join([self._class.nobody(word), _ADDED], " "))
        folder = self._class.folders[student.key] if student else folder_names([one_line(word)])[one_line(word)]
        if self._request.files:
            self._folder.replace_work(folder, self._request.files)
            self._enrol()
        if self._scheme != self._state.scheme:
            self._notices.append(Notice("other", _STALE))
        return next(task for task in self._tasks() if task.handin.student.key == (student.key if student else folder))

    def _brief(self, briefing: Briefing) -> None:
        ready: Ready | None = self._pool.brief(briefing)
        if ready is None:
            raise GraderError("its worker processes stop as soon as they start")
        if ready.isolation == "limits-only" and not self._request.no_isolation:
            from grader.classroom.planning.isolation import require_consent

            require_consent(ready.why_not_full, self._request, self._course, self._language, self._teacher)
        self._pool.ask(Preflight())
        self._state.outlines = ready.outlines

    def _grade(self, tasks: Sequence[Task], briefing: Briefing) -> None:
        for task, record in self._teacher.follow(self._pool.map(tasks), len(tasks)):
            if record is None:
                from grader.classroom.results.filing import file_fault

                record = file_fault(self._folder, task, briefing, "each worker that tried it died")
            self._records[task.handin.student.key] = record

    def _replay(self, task: Task) -> tuple[Report, Report] | None:
        if not self._records[task.handin.student.key].exercises:
            return None
        graded = self._pool.ask(Replay(task, self._state.seed, hidden=True))
        at_home = self._pool.ask(Replay(task, self._course.config.public_seed, hidden=False))
        return (replace(graded, notes=task.adjustment.notes), at_home) if graded and at_home else None

    def _outcome(self, records: list[Record]) -> tuple[Outcome, Filled | None]:
        aliases = {key: override.alias for key, override in self._class.overrides.items()}
        filled = self._gradebook.fill(records, aliases, self._platform) if self._gradebook else None
        notices = [*gathered(records), *self._class.notices, *self._notices]
        is_told = self._platform == "canvas" or any(handin.time for handin in self._timed_handins())
        notices += lateness(records, self._homework, self._course.config.late, is_told)
        notices += [*likeness.groups(records), *(filled.notices if filled else ())]
        before, after = self._state.marks, {record.student.key: record.score for record in records}
        moved = [
            Move(key, before.get(key), after.get(key)) for key in before | after if before.get(key) != after.get(key)
        ]
        outcome = Outcome(
            self._homework.title,
            self._platform,
            self._language,
            self._state.outlines,
            [*records, *(filled.missing if filled else ())],
            notices,
            mismatches.lines_to_paste(records, self._homework.exercises),
            moved if before else [],
        )
        return outcome, filled

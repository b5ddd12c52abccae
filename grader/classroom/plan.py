"""All that a run settles before it grades: who, on what, and with which adjustments. It writes nothing."""

import secrets

from msgspec.structs import replace

from grader.classroom.decisions.adjustments import adjustment
from grader.classroom.decisions.enrolment import Enrolment
from grader.classroom.decisions.homework import Homework, choose
from grader.classroom.decisions.moodle_times import Timed, with_times
from grader.classroom.decisions.overrides import Override, read_overrides
from grader.classroom.decisions.replacements import replacements
from grader.classroom.download.source import Download
from grader.classroom.folder import ResultsFolder
from grader.classroom.grading import fingerprints
from grader.classroom.grading.messages import Task
from grader.classroom.records import FORMAT, Notice, State
from grader.classroom.request import Request, Teacher
from grader.classroom.results.notices import outdated_times
from grader.classroom.uploads.choice import export_for, gradebook_for
from grader.model.course import Course
from grader.model.errors import UsageError
from grader.model.text import Language, Text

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


class Plan:
    """`earlier` is what the folder holds and `state` what it is to hold. `records` are by student's key."""

    def __init__(
        self, request: Request, course: Course, language: Language, download: Download, teacher: Teacher
    ) -> None:
        self.request, self.course, self.language, self.download = request, course, language, download
        self.folder = ResultsFolder(request.out)
        self.earlier = earlier = self.folder.state()
        self.records = self.folder.records()
        self.platform, downloaded, ignored = download.sort_out(request.out)
        self._export, gone = export_for(request, earlier)
        self._timed = Timed(downloaded, earlier.times if earlier else {}, [])
        if self.platform == "moodle":
            self._timed = with_times(downloaded, self._export, self._timed.times, download.fingerprint)
        self._overrides = list(read_overrides(request.out))
        self.enrol()
        self.homework = self._choose()
        self.gradebook = gradebook_for(self._export, request, earlier, self.homework, teacher) if self._export else None
        decided = {key for key, each in self.enrolment.overrides.items() if each.handed_in or each.score is not None}
        outdated = outdated_times([key for key in self._timed.outdated if key not in decided], self.homework)
        self.notices = [*(Notice("other", text) for text in ignored), *gone, *outdated]
        self.state = self._new_state()
        self.scheme = fingerprints.of_scheme(self.homework, self.state.seed, language)

    def enrol(self) -> None:
        """Again, whenever the teacher has supplied work."""
        roster = self._export.roster if self._export else None
        self.enrolment = Enrolment(
            self._timed.handins, replacements(self.folder), self._overrides, self.platform, roster
        )
        self._work = {key: self.download.fingerprint(handin) for key, handin in self.enrolment.handins.items()}

    def task(self, key: str) -> Task:
        handin, folder, work = self.enrolment.handins[key], self.enrolment.folders[key], self._work[key]
        adjusted = adjustment(handin, self.enrolment.overrides.get(key, Override()), self.homework)
        inputs = fingerprints.fingerprint(self.scheme, work, folder, handin.student, handin.remarks, adjusted)
        return Task(handin, folder, adjusted, work, inputs)

    def is_done(self, task: Task) -> bool:
        record = self.records.get(task.handin.student.key)
        return record is not None and record.inputs == task.inputs and record.status != "grader-error"

    def _choose(self) -> Homework:
        earlier, records = self.earlier, self.records
        if self.request.student is not None and not (
            earlier and earlier.finished and records.keys() >= {*earlier.marks}
        ):
            raise UsageError(_CLASS_FIRST.format(out=self.request.out))
        if 2 * (gone := len(records.keys() - self._work.keys())) > len(records):
            raise UsageError(_OTHER_CLASS.format(out=self.request.out, gone=gone, all=len(records)))
        changed = sum(record.work != self._work.get(key, record.work) for key, record in records.items())
        is_same_homework = self.request.student is not None or 2 * changed <= len(records)

        def chosen(remembered: State | None) -> Homework:
            handins = self.enrolment.handins.values()
            return choose(
                self.course, self.request, remembered, lambda: (self.download.versions(h)[0].files for h in handins)
            )

        try:
            return chosen(earlier if is_same_homework else None)
        except UsageError:
            if is_same_homework:
                raise
            return chosen(earlier)

    def _new_state(self) -> State:
        request, homework = self.request, self.homework
        earlier = self.earlier or State(FORMAT, secrets.randbits(48))
        seed = earlier.seed if request.seed is None else request.seed
        if request.student is not None and (seed, set(homework.ids)) != (earlier.seed, set(earlier.exercises)):
            raise UsageError(_KEEPS_SETTINGS)
        return replace(
            earlier,
            seed=seed,
            assignment=homework.assignment,
            exercises=homework.ids,
            named=homework.named,
            gradebook=self.gradebook.choice if self.gradebook else None,
            times=self._timed.times,
        )

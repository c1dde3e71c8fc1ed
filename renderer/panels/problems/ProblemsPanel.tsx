import { NoticeRow } from '../../controls/NoticeRow.tsx';
import { useProblems } from '../../state/notices.ts';

export function ProblemsPanel() {
  const notices = useProblems();
  if (notices.length === 0) return <p className="empty-state">No problems.</p>;
  return (
    <div className="notices">
      {notices.map((notice) => (
        <NoticeRow key={`${notice.node} ${notice.message}`} notice={notice} />
      ))}
    </div>
  );
}

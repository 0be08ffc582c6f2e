//! Fair Tree, which ranks users by how much of their shares they, and the accounts above them, have used.

use std::cmp::Ordering;

use crate::{Association, AssociationIndex, Shares};

/// An association's place in the tree, as `sshare -l` shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    /// The usage is in billing-seconds. An account's includes all below it.
    pub usage: f64,
    /// Its part of its siblings' shares, over its part of their usage.
    pub level: f64,
    /// A user's rank over the number of users. The user who is owed the most has 1.
    pub factor: f64,
}

#[derive(Clone)]
pub(super) struct FairTree {
    members: Vec<Member>,
    user_count: usize,
    pub standings: Vec<Standing>,
}

#[derive(Clone, Default)]
struct Member {
    is_user: bool,
    /// An account that takes its parent's shares is passed over, so this is the nearest one above with its own.
    parent: Option<AssociationIndex>,
    children: Vec<AssociationIndex>,
    /// Its part of its siblings' shares, or `None` if it takes its parent's.
    share: Option<f64>,
}

/// How far the walk through the tree has come.
struct Ranking {
    users_left: usize,
    rank: usize,
    /// Whether the next user ties with the one before.
    is_tied: bool,
}

impl FairTree {
    pub fn new(associations: &[Association]) -> Self {
        let mut members = vec![Member::default(); associations.len()];
        let mut children_shares = vec![0.0; associations.len()];
        let is_passed_over = |index: AssociationIndex| {
            let association = &associations[index];
            association.user.is_none()
                && association.shares == Shares::Parent
                && association.parent.is_some()
        };
        for (index, association) in associations.iter().enumerate() {
            members[index].is_user = association.user.is_some();
            let Some(mut parent) = association.parent else { continue };
            if is_passed_over(parent) {
                parent = members[parent].parent.unwrap_or(parent);
            }
            members[index].parent = Some(parent);
            if !is_passed_over(index) {
                members[parent].children.push(index);
            }
            if let Shares::Own(shares) = association.shares {
                children_shares[parent] += f64::from(shares);
            }
        }
        for (member, association) in members.iter_mut().zip(associations) {
            if let (Some(parent), Shares::Own(shares)) = (member.parent, association.shares) {
                member.share = Some(f64::from(shares) / children_shares[parent].max(1.0));
            }
        }
        let user_count = members.iter().filter(|member| member.is_user).count();
        Self { standings: vec![Standing::default(); members.len()], members, user_count }
    }

    /// Ranks the users anew, from each association's own usage. It costs O(n log n) for n associations.
    pub fn rank(&mut self, own_usage: &[f64]) {
        for (standing, &usage) in self.standings.iter_mut().zip(own_usage) {
            standing.usage = usage;
        }
        for (index, member) in self.members.iter().enumerate().rev() {
            if let Some(parent) = member.parent {
                self.standings[parent].usage += self.standings[index].usage;
            }
        }
        for (index, member) in self.members.iter().enumerate() {
            let Some(parent) = member.parent else { continue };
            let usage = self.standings[index].usage;
            self.standings[index].level = match member.share {
                Some(0.0) => 0.0,
                Some(share) if usage > 0.0 => share / (usage / self.standings[parent].usage),
                Some(_) | None => f64::INFINITY,
            };
        }
        let Some(root) = self.members.first() else { return };
        let mut ranking =
            Ranking { users_left: self.user_count, rank: self.user_count, is_tied: false };
        self.rank_siblings(root.children.clone(), &mut ranking);
    }

    fn rank_siblings(&mut self, mut siblings: Vec<AssociationIndex>, ranking: &mut Ranking) {
        siblings.sort_unstable_by(|&a, &b| self.order(a, b));
        let mut rest = siblings.as_slice();
        while let Some(&first) = rest.first() {
            let level = self.standings[first].level;
            let tied_count = rest.iter().take_while(|&&one| self.standings[one].level == level);
            let (tied, later) = rest.split_at(tied_count.count());

            // The children of tied accounts are ranked together, and the best of them ties with the tied users.
            let mut children = Vec::new();
            for &sibling in tied {
                if self.members[sibling].is_user {
                    self.rank_user(sibling, ranking);
                } else {
                    children.extend_from_slice(&self.members[sibling].children);
                }
            }
            self.rank_siblings(children, ranking);
            ranking.is_tied = false;
            rest = later;
        }
    }

    fn rank_user(&mut self, user: AssociationIndex, ranking: &mut Ranking) {
        if !ranking.is_tied {
            ranking.rank = ranking.users_left;
        }
        self.standings[user].factor = ranking.rank as f64 / self.user_count as f64;
        ranking.users_left -= 1;
        ranking.is_tied = true;
    }

    fn order(&self, a: AssociationIndex, b: AssociationIndex) -> Ordering {
        self.standings[b].level.total_cmp(&self.standings[a].level)
    }
}
